import type { Algebra } from './algebra.ts';
import { nearestByCsls } from './csls.ts';
import type { Matrix } from './matrix.ts';

const TEMPERATURE = 0.05;
/** A neighbour at a right angle or beyond is next to impossible, rather than of negative probability. */
const MIN_COSINE = 1e-6;

/** Each is [queries, top], best first. A row of weights is in proportion to its probabilities. */
export interface Candidates {
  readonly rows: Int32Array;
  readonly weights: Float32Array;
}

export type Ranking = (algebra: Algebra, queries: Matrix, keys: Matrix, top: number) => Candidates;

/** As in the CSP paper, this takes the nearest by cosine, in proportion to their cosines. */
export const byCosine: Ranking = (algebra, queries, keys, top) => {
  const { rows, scores } = algebra.nearest(queries, keys, top);
  return { rows, weights: scores.map((cosine) => Math.max(cosine, MIN_COSINE)) };
};

export const bySoftmaxOfCsls: Ranking = (algebra, queries, keys, top) => {
  const { rows, scores } = nearestByCsls(algebra, queries, keys, top);
  const belowBest = scores.map((halfCsls, index) => 2 * (halfCsls - scores[index - (index % top)]));
  return { rows, weights: belowBest.map((difference) => Math.exp(difference / TEMPERATURE)) };
};
