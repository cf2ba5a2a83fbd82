import type { Lexicon } from '@macaronic/formats';
import type { Random } from '@macaronic/random';
import { FIRST_TEXT_ID, type Tokenizer } from '@macaronic/subword';
import type { Switching } from './objective.ts';

export function createSwitching(
  language: number,
  lexicon: Lexicon,
  tokenizer: Pick<Tokenizer, 'idOf' | 'size'>,
  random: Random,
): Switching {
  const rows = new Map<number | undefined, { id: number | undefined; probability: number }[]>();
  for (const [source, translations] of lexicon) {
    const row = translations.map(({ target, probability }) => ({ id: tokenizer.idOf(target), probability }));
    rows.set(tokenizer.idOf(source), row);
  }
  return {
    language,
    random,
    translate(token) {
      let draw = random.uniform();
      return rows.get(token)?.find(({ probability }) => (draw -= probability) < 0)?.id ?? token;
    },
    randomToken: () => FIRST_TEXT_ID + random.below(tokenizer.size - FIRST_TEXT_ID),
  };
}
