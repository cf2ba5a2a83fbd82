import type { Random } from '@macaronic/random';
import type { Algebra } from './algebra.ts';
import { hubPenalties } from './csls.ts';
import { fitRotation, onPrincipalAxes, rotate } from './fit.ts';
import { dot, pickRows, rowOf, type Matrix } from './matrix.ts';
import { bothWays, mostFrequent, type RowPair, type Sides, type Spaces } from './spaces.ts';

/** A smaller rise of the objective counts as a stall. */
const MIN_GAIN = 5e-4;

export interface Phase {
  /** New pairs come from this many of the most frequent rows. */
  readonly rows: number;
  /** Only so many principal axes of each space take part. All do, if absent. */
  readonly axes?: number;
  /** Each score is kept with probability 1 / groups. */
  readonly groups: number;
  /** The phase ends when the objective has stalled for this many iterations. */
  readonly patience: number;
}

export interface Solution {
  readonly pairs: readonly RowPair[];
  /** The pairs' mean cosine. */
  readonly objective: number;
}

/** Fits a rotation to the pairs, takes new pairs from the rotated spaces, and repeats (Artetxe et al. 2018). */
export function selfLearn(
  algebra: Algebra,
  spaces: Spaces,
  seed: readonly RowPair[],
  phases: readonly Phase[],
  random: Random,
): Solution {
  const start: Solution = { pairs: seed, objective: -Infinity };
  return phases.reduce(({ pairs }, phase) => runPhase(algebra, spaces, pairs, phase, random), start);
}

function runPhase(algebra: Algebra, full: Spaces, seed: readonly RowPair[], phase: Phase, random: Random): Solution {
  const { rows, axes, groups, patience } = phase;
  const spaces = axes === undefined ? full : onPrincipalAxes(algebra, full, rows, axes);
  const top = mostFrequent(spaces, rows);
  let pairs = seed;
  let penalties!: Sides<Float32Array>;
  for (let iteration = 0, best = -Infinity, stalled = 0; ; iteration++) {
    const mapped = rotate(algebra, top, fitRotation(algebra, spaces, pairs));
    const { source, target } = mapped;
    // The penalties need every score, but change slowly.
    if (iteration % (2 * groups) === 0) {
      penalties = { source: hubPenalties(algebra, source, target), target: hubPenalties(algebra, target, source) };
    }
    pairs = bothWays({
      source: matchInGroups(algebra, source, target, penalties.target, groups, random),
      target: matchInGroups(algebra, target, source, penalties.source, groups, random),
    });
    const objective = meanCosine(mapped, pairs);
    if (objective > best + MIN_GAIN) {
      best = objective;
      stalled = 0;
    } else {
      stalled++;
      if (stalled === patience) return { pairs, objective };
    }
  }
}

/**
 * Each query's best key, after dropping scores at random so that a poor mapping can escape. Queries and keys are dealt
 * into groups and meet only within their own, so the dropped scores are never computed.
 */
function matchInGroups(
  algebra: Algebra,
  queries: Matrix,
  keys: Matrix,
  penalties: Float32Array,
  groups: number,
  random: Random,
): Int32Array {
  if (groups === 1) return algebra.nearest(queries, keys, 1, penalties).rows;
  const [queryRows, keyRows] = [queries, keys].map(({ rows }) => deal(rows, groups, random));
  const bias = Float32Array.from(keyRows, (row) => penalties[row]);
  const places = algebra.nearestInGroups(pickRows(queries, queryRows), pickRows(keys, keyRows), bias, groups);
  const matches = new Int32Array(queries.rows);
  queryRows.forEach((row, index) => {
    const group = Math.floor((index * groups) / queryRows.length);
    matches[row] = keyRows[(group * keyRows.length) / groups + places[index]];
  });
  return matches;
}

/** Gives the rows in a random order, a few of them twice so that the groups are of one size. */
function deal(rows: number, groups: number, random: Random): number[] {
  const deck: number[] = [];
  for (let row = 0; row < rows; row++) deck.push(row);
  random.shuffle(deck);
  while (deck.length % groups !== 0) deck.push(deck[deck.length - rows]);
  return deck;
}

function meanCosine({ source, target }: Spaces, pairs: readonly RowPair[]): number {
  return pairs.reduce((sum, [from, to]) => sum + dot(rowOf(source, from), rowOf(target, to)), 0) / pairs.length;
}
