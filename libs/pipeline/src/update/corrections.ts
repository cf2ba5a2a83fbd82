import type { SentencePair } from '@macaronic/formats';
import { splitSentences, withoutAccelerators } from '@macaronic/text';

/**
 * Gives corrections as the model will meet them, which is without accelerators and a sentence at a time. A pair whose
 * sides have different numbers of sentences stays whole.
 */
export function asSentences(corrections: readonly SentencePair[], languages: readonly string[]): SentencePair[] {
  return corrections.flatMap((pair) => {
    const sides = withoutAccelerators(pair);
    const [first, second] = sides.map((text, side) => splitSentences(text, languages[side]));
    if (first.length !== second.length) return [[...sides]];
    return first.map((sentence, index): SentencePair => [sentence.trim(), second[index].trim()]);
  });
}

/** Leaves out the pairs that have the same text on one `side` as any of the `others`, whatever its case. */
export function without(pairs: readonly SentencePair[], others: readonly SentencePair[], side: number): SentencePair[] {
  const taken = new Set(others.map((pair) => pair[side].toLowerCase()));
  return pairs.filter((pair) => !taken.has(pair[side].toLowerCase()));
}
