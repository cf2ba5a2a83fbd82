// Copying the input is the known failure of unsupervised training, and it makes a perfect round trip.

/** Names and numbers are rightly copied, and related languages share words, but not this many. */
export const MAX_COPY_RATE = 0.6;

const wordsOf = (line: string): string[] => line.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** Gives the share of the translations' words that their sources hold too. */
export function copyRate(sources: readonly string[], translations: readonly string[]): number {
  const copied = translations.flatMap((translation, index) => {
    const sourceWords = new Set(wordsOf(sources[index]));
    return wordsOf(translation).map((word) => sourceWords.has(word));
  });
  return copied.filter(Boolean).length / Math.max(1, copied.length);
}

/** Warns of a model that copies. Close languages share many words, so the limit is on those that should change. */
export function copyWarnings(rate = 0, referenceRate = 0): string[] {
  if (rate <= referenceRate + MAX_COPY_RATE * (1 - referenceRate)) return [];
  const remedy = 'Pre-train for longer, or give it a dictionary or a few pairs.';
  return [
    `The model copies its input: ${Math.round(100 * rate)}% of the words that it writes are in the source. ${remedy}`,
  ];
}
