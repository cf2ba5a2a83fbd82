// On-the-fly back-translation (Lample et al. 2018): the current weights translate, and a step recovers the original.
import { required } from '@macaronic/contracts';
import type { Example } from '@macaronic/formats';
import type { Random } from '@macaronic/random';
import { batchByLength, encoderSide, search, type CachedDecoder } from '@macaronic/transformer';
import type { Batches } from './batch-stream.ts';

const SEARCH_TOKENS = 12_000;

export interface Sentence {
  readonly tokens: readonly number[];
  readonly language: number;
}

/** Translates each sentence to the other language. */
export type Translate = (sentences: readonly Sentence[]) => Sentence[];

export function sentenceOf({ decoder }: Example): Sentence {
  const { targets, language } = required(decoder, 'decoder side');
  return { tokens: Array.from(targets).slice(0, -1), language };
}

/** Greedy, and without dropout. */
export function translateWith(decoder: CachedDecoder, positions: number): Translate {
  // A translation cut off at this length must still fit the encoder, with its end token.
  const settings = { beam: 1, positions: positions - 1, maxLength: (tokens: number) => Math.floor(1.3 * tokens + 5) };
  return (sentences) => {
    const translations = new Map<Sentence, Sentence>();
    for (const language of [0, 1]) {
      const own = sentences.filter((sentence) => sentence.language !== language);
      for (const batch of batchByLength(own, ({ tokens }) => tokens.length + 1, SEARCH_TOKENS)) {
        const found = search(
          decoder,
          batch.map(({ tokens }) => tokens),
          { ...settings, language },
        );
        found.forEach(({ tokens }, index) => translations.set(batch[index], { tokens, language }));
      }
    }
    return sentences.map((sentence) => translations.get(sentence)!);
  };
}

/** A model that learns from its own whole translations comes to leave words out. These teach it to write them all. */
export function dropTokens(sentences: readonly Sentence[], share: number, random: Random): Sentence[] {
  return sentences.map(({ tokens, language }) => ({
    tokens: tokens.filter(() => random.uniform() >= share),
    language,
  }));
}

/** Decoding is much faster for many sentences at once, so it runs `together` batches ahead. */
export async function* backTranslate(batches: Batches, together: number, translate: Translate): Batches {
  for (;;) {
    const held: Example[][] = [];
    while (held.length < together) held.push((await batches.next()).value);
    const translations = translate(held.flat().map(sentenceOf));
    let next = 0;
    for (const batch of held)
      yield batch.map(({ decoder }) => ({ encoder: encoderSide(translations[next++].tokens), decoder }));
  }
}
