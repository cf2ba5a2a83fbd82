import type { Lexicon } from '@macaronic/formats';
import { findPhrases, type Switching, type Unit } from '@macaronic/objectives';
import type { Random } from '@macaronic/random';
import { FIRST_TEXT_ID, type Tokenizer } from '@macaronic/subword';
import type { Match, Matcher } from './matchers.ts';

/** From one language to the other. */
export interface Knowledge {
  readonly lexicons: readonly { readonly matcher: Matcher; readonly weight: number }[];
  readonly phraseTable: Lexicon;
}

export function createSwitching(
  language: number,
  { lexicons, phraseTable }: Knowledge,
  tokenizer: Pick<Tokenizer, 'isFixed' | 'size' | 'words'>,
  random: Random,
): Switching {
  const draw = <Item>(items: readonly Item[], weightOf: (item: Item) => number): Item | undefined => {
    if (items.length < 2) return items[0];
    let left = random.uniform() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0) ?? items[0];
  };
  return {
    language,
    random,
    units(sentence, from = 0, to = sentence.length) {
      const finders = lexicons.map(({ matcher, weight }) => ({ find: matcher(sentence), weight }));
      const units: Unit[] = [];
      for (let start = from; start < to;) {
        const offers: { match: Match; weight: number }[] = [];
        for (const { find, weight } of finders) {
          const match = find(start, to);
          if (match) offers.push({ match, weight });
        }
        const { end = start + 1, row = [] } = draw(offers, ({ weight }) => weight)?.match ?? {};
        const tokens = [sentence[start++]];
        while (start < end) tokens.push(sentence[start++]);
        units.push({ tokens, translate: () => draw(row, ({ probability }) => probability)?.tokens ?? tokens });
      }
      return units;
    },
    randomToken(token) {
      while (!tokenizer.isFixed(token)) {
        const drawn = FIRST_TEXT_ID + random.below(tokenizer.size - FIRST_TEXT_ID);
        if (!tokenizer.isFixed(drawn)) return drawn;
      }
      return token;
    },
    phrases: (sentence, translation) => findPhrases(sentence, translation, phraseTable, tokenizer),
  };
}
