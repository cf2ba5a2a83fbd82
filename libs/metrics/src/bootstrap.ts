// Bootstrap resampling of a test set (Koehn 2004).
import { Random } from '@macaronic/random';
import type { Metric } from './metric.ts';

const SAMPLES = 1000;
const SEED = 1;
/** This many samples fall on each side of a 95% interval. */
const TAIL = SAMPLES / 40;

/**
 * Scores each system on each resampled test set. All get the same sentences, which pairs them.
 *
 * @param systems The statistics of each, by sentence.
 */
export function resample(metric: Metric, systems: readonly (readonly number[][])[]): number[][] {
  const random = new Random(SEED);
  const sentences = systems[0].length;
  const columns = systems[0][0].length;
  const totals = new Float64Array(Math.ceil((systems.length * columns) / 4) * 4);
  const table = new Float64Array(sentences * totals.length);
  systems.forEach((rows, system) => rows.forEach((row, at) => table.set(row, at * totals.length + system * columns)));
  const times = new Float64Array(sentences);
  const scores = systems.map((): number[] => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    times.fill(0);
    for (let draw = 0; draw < sentences; draw++) times[random.below(sentences)]++;
    sumRows(table, times, totals);
    scores.forEach((own, system) => own.push(metric.score(totals.subarray(system * columns, (system + 1) * columns))));
  }
  return scores;
}

/** table [rows, columns], weights [rows] → totals [columns]. Four columns at a time keep their sums in registers. */
function sumRows(table: Float64Array, weights: Float64Array, totals: Float64Array): void {
  const columns = totals.length;
  for (let column = 0; column < columns; column += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let row = 0, cell = column; row < weights.length; row++, cell += columns) {
      const weight = weights[row];
      a += weight * table[cell];
      b += weight * table[cell + 1];
      c += weight * table[cell + 2];
      d += weight * table[cell + 3];
    }
    totals.set([a, b, c, d], column);
  }
}

/** Gives the interval that holds the middle 95% of the resampled scores. */
export function confidenceInterval(resampled: readonly number[]): { low: number; high: number } {
  const sorted = resampled.toSorted((a, b) => a - b);
  return { low: sorted[TAIL], high: sorted[SAMPLES - 1 - TAIL] };
}

/** Gives the chance of a gap as large as the `observed` one between equal systems. As in sacreBLEU, it is two-sided. */
export function pValue(observed: number, system: readonly number[], baseline: readonly number[]): number {
  const gaps = system.map((score, sample) => Math.abs(score - baseline[sample]));
  const mean = gaps.reduce((sum, gap) => sum + gap) / SAMPLES;
  // sacreBLEU leaves ties out, and so calls two identical systems different at p = 0.001. We count them.
  return (gaps.filter((gap) => gap - mean >= Math.abs(observed)).length + 1) / (SAMPLES + 1);
}
