import type { BleuTokenizer } from '@macaronic/contracts';
import { corpusScore, corpusStatistics, SIGNATURE_VERSION, type Metric } from './metric.ts';
import { clippedMatches, ngramCount } from './ngrams.ts';
import { tokenize, tokenizerName } from './tokenizers.ts';

const ORDERS = 4;

export interface ScoringOptions {
  readonly tokenizer: BleuTokenizer;
  readonly lowercase: boolean;
}

/** BLEU (Papineni et al. 2002). Its statistics: the two lengths, then the matches of each order, then the n-grams. */
export function bleu({ tokenizer, lowercase }: ScoringOptions): Metric {
  const name = tokenizerName(tokenizer);
  const wordsOf = (text: string): string[] => tokenize(lowercase ? text.toLowerCase() : text, name);
  return {
    statistics(hypothesis, references) {
      const [words, referenceWords] = [wordsOf(hypothesis), references.map(wordsOf)];
      const matches = clippedMatches(words, referenceWords, ORDERS);
      const ngrams = matches.map((_, index) => ngramCount(words.length, index + 1));
      return [words.length, closestLength(words.length, referenceWords), ...matches, ...ngrams];
    },
    score,
    signature: (references) =>
      `nrefs:${references}|case:${lowercase ? 'lc' : 'mixed'}|eff:no|tok:${name}|smooth:exp|${SIGNATURE_VERSION}`,
  };
}

/** @param references One list for each set of references, aligned with the hypotheses. */
export function corpusBleu(
  hypotheses: readonly string[],
  references: readonly (readonly string[])[],
  options: ScoringOptions,
): number {
  const metric = bleu(options);
  return corpusScore(metric, corpusStatistics(metric, hypotheses, references));
}

/** Of two that are equally close, the shorter. */
function closestLength(length: number, references: string[][]): number {
  const lengths = references.map((words) => words.length);
  return lengths.sort((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b)[0];
}

function score(totals: ArrayLike<number>): number {
  const [length, referenceLength, wordMatches] = [totals[0], totals[1], totals[2]];
  if (wordMatches === 0 || totals[1 + 2 * ORDERS] === 0) return 0;
  let logPrecisions = 0;
  // NIST's smoothing: the first order with no match counts half of one, the next a quarter, and so on.
  let pseudoMatch = 1;
  for (let order = 0; order < ORDERS; order++) {
    const matches = totals[2 + order] || (pseudoMatch /= 2);
    logPrecisions += Math.log(matches / totals[2 + ORDERS + order]);
  }
  const logBrevityPenalty = Math.min(0, 1 - referenceLength / length);
  return 100 * Math.exp(logBrevityPenalty + logPrecisions / ORDERS);
}
