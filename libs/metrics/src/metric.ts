import { badInput } from '@macaronic/contracts';

/** A metric is counts for each sentence, and a pure function of their sum. That makes resampling cheap. */
export interface Metric {
  statistics(hypothesis: string, references: readonly string[]): number[];
  /** Gives a score from 0 to 100. */
  score(totals: ArrayLike<number>): number;
  /** Names the settings, in sacreBLEU's notation. */
  signature(references: number): string;
}

/** Ends every signature. It changes only if a score would. */
export const SIGNATURE_VERSION = 'version:macaronic-1';

/**
 * Gives the statistics of each sentence.
 *
 * @param references One list for each set of references, aligned with the hypotheses.
 */
export function corpusStatistics(
  metric: Metric,
  hypotheses: readonly string[],
  references: readonly (readonly string[])[],
): number[][] {
  if (hypotheses.length === 0 || references.length === 0) throw badInput('There is nothing to score.');
  for (const { length } of references) {
    if (length !== hypotheses.length)
      throw badInput(`There are ${hypotheses.length} translations but ${length} references.`);
  }
  return hypotheses.map((hypothesis, line) =>
    metric.statistics(
      hypothesis,
      references.map((set) => set[line]),
    ),
  );
}

/** Sums the sentences' statistics, and scores the totals. */
export function corpusScore(metric: Metric, statistics: readonly (readonly number[])[]): number {
  const totals = new Float64Array(statistics[0].length);
  for (const row of statistics) row.forEach((count, column) => (totals[column] += count));
  return metric.score(totals);
}
