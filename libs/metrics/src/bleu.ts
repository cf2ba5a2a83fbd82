import type { BleuTokenizer } from '@macaronic/contracts';
import { corpusScore, corpusStatistics, SIGNATURE_VERSION, type Metric } from './metric.ts';
import { clippedMatches, ngramCount } from './ngrams.ts';
import { tokenize, tokenizerName } from './tokenizers.ts';

const ORDERS = 4;

export interface ScoringOptions {
  readonly tokenizer: BleuTokenizer;
  readonly lowercase: boolean;
}

/** Gives BLEU (Papineni et al. 2002). Its statistics are the two lengths, each order's matches, and its n-grams. */
export function bleu({ tokenizer, lowercase }: ScoringOptions): Metric {
  const name = tokenizerName(tokenizer);
  const wordsOf = (text: string): string[] => tokenize(lowercase ? text.toLowerCase() : text, name);
  return {
    statistics(hypothesis, references) {
      const words = wordsOf(hypothesis);
      const referenceWords = references.map(wordsOf);
      const matches = clippedMatches(words, referenceWords, ORDERS);
      const ngrams = matches.map((_, index) => ngramCount(words.length, index + 1));
      return [words.length, closestLength(words.length, referenceWords), ...matches, ...ngrams];
    },
    score,
    signature: (references) =>
      `nrefs:${references}|case:${lowercase ? 'lc' : 'mixed'}|eff:no|tok:${name}|smooth:exp|${SIGNATURE_VERSION}`,
  };
}

/**
 * Scores a whole test set by BLEU.
 *
 * @param references One list for each set of references, aligned with the hypotheses.
 */
export function corpusBleu(
  hypotheses: readonly string[],
  references: readonly (readonly string[])[],
  options: ScoringOptions,
): number {
  const metric = bleu(options);
  return corpusScore(metric, corpusStatistics(metric, hypotheses, references));
}

/** Finds the reference length that is closest to `length`. Of two that are equally close, it takes the shorter. */
function closestLength(length: number, references: string[][]): number {
  const lengths = references.map((words) => words.length);
  return lengths.sort((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b)[0];
}

function score(totals: ArrayLike<number>): number {
  const length = totals[0];
  const referenceLength = totals[1];
  const wordMatches = totals[2];
  if (wordMatches === 0 || totals[1 + 2 * ORDERS] === 0) return 0;
  let logPrecisions = 0;
  // NIST's smoothing: the first order with no match counts half of one, the next a quarter, and so on.
  let pseudoMatch = 1;
  for (let order = 0; order < ORDERS; order++) {
    if (totals[2 + order] === 0) pseudoMatch /= 2;
    const matches = totals[2 + order] || pseudoMatch;
    logPrecisions += Math.log(matches / totals[2 + ORDERS + order]);
  }
  const logBrevityPenalty = Math.min(0, 1 - referenceLength / length);
  return 100 * Math.exp(logBrevityPenalty + logPrecisions / ORDERS);
}
