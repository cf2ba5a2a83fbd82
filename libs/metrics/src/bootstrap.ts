// Bootstrap resampling of a test set (Koehn 2004).
import { Random } from '@macaronic/random';
import type { Metric } from './metric.ts';

const SAMPLES = 1000;
const SEED = 1;
/** Of the samples, on each side of a 95% interval. */
const TAIL = SAMPLES / 40;

/**
 * The score of each resampled test set. Every call draws the same sentences, which pairs one system with another.
 *
 * @param statistics By sentence.
 */
export function resample(metric: Metric, statistics: readonly number[][]): number[] {
  const random = new Random(SEED);
  const [sentences, columns] = [statistics.length, statistics[0].length];
  const table = Float64Array.from(statistics.flat());
  const times = new Int32Array(sentences);
  return Array.from({ length: SAMPLES }, () => {
    times.fill(0);
    for (let draw = 0; draw < sentences; draw++) times[random.below(sentences)]++;
    const totals = new Float64Array(columns);
    for (let sentence = 0, cell = 0; sentence < sentences; sentence++, cell += columns) {
      const count = times[sentence];
      if (count > 0) for (let column = 0; column < columns; column++) totals[column] += count * table[cell + column];
    }
    return metric.score(totals);
  });
}

/** Holds the middle 95% of the resampled scores. */
export function confidenceInterval(resampled: readonly number[]): { low: number; high: number } {
  const sorted = resampled.toSorted((a, b) => a - b);
  return { low: sorted[TAIL], high: sorted[SAMPLES - 1 - TAIL] };
}

/** Two-sided, as in sacreBLEU: the chance of a gap as large as the `observed` one between equal systems. */
export function pValue(observed: number, system: readonly number[], baseline: readonly number[]): number {
  const gaps = system.map((score, sample) => Math.abs(score - baseline[sample]));
  const mean = gaps.reduce((sum, gap) => sum + gap) / SAMPLES;
  // sacreBLEU leaves ties out, and so calls two identical systems different at p = 0.001. We count them.
  return (gaps.filter((gap) => gap - mean >= Math.abs(observed)).length + 1) / (SAMPLES + 1);
}
