import type { Random } from '@macaronic/random';
import type { Algebra } from './algebra.ts';
import { selfLearn, type Phase, type Solution } from './self-learning.ts';
import type { RowPair, Spaces } from './spaces.ts';

/** Every start ends on this many rows, so that starts can be compared. */
const COMPARED_ROWS = 1000;
const FINAL_ROWS = 3000;
/** The search ends early at this agreement. Below it, a further start often finds a better mapping. */
const AMPLE_AGREEMENT = 0.4;

const DIRECT: Phase = { rows: COMPARED_ROWS, groups: 1, patience: 2 };

/**
 * After a direct try, these are tried in turn. A rotation of a few principal axes has far fewer poor optima than one
 * of the whole space, and an iteration costs little.
 */
const ROUNDS = [
  { rows: 800, axes: 24 },
  { rows: 600, axes: 32 },
  { rows: 1000, axes: 20 },
  { rows: 1500, axes: 32 },
  { rows: 500, axes: 16 },
  { rows: 1000, axes: 40 },
  { rows: 700, axes: 24 },
  { rows: 2000, axes: 48 },
];

/** Seed pairs, which may depend on how many of the most frequent rows a round looks at. */
export type Seeder = (rows: number) => readonly RowPair[];

export interface Search {
  readonly best: Solution;
  /** The most that any start from the other half of the seed agrees with the best, from 0 to 1. */
  readonly agreement: number;
  readonly comparedRows: number;
  readonly starts: number;
}

/**
 * Self-learning is fragile and cannot tell when it has failed. So each start gets only the seed pairs of the even
 * source rows or those of the odd ones, and starts go on until the other half confirms the best of them.
 */
export function searchMapping(
  algebra: Algebra,
  spaces: Spaces,
  seeder: Seeder,
  random: Random,
  onStart: (starts: number) => void,
): Search {
  const halves: Solution[][] = [[], []];
  let search!: Search;
  for (const { rows, phases } of schedules(Math.min(spaces.source.rows, spaces.target.rows))) {
    const seeds = splitSeed(seeder(rows));
    for (const [half, seed] of seeds.entries()) {
      onStart(halves.flat().length);
      halves[half].push(selfLearn(algebra, spaces, seed, phases, random));
      search = compare(halves, Math.min(COMPARED_ROWS, spaces.source.rows));
      if (search.agreement >= AMPLE_AGREEMENT) return search;
    }
  }
  return search;
}

/** Carries the best start on to more rows, unless the whole seed, which no start had, leads to a better one. */
export function polish(algebra: Algebra, spaces: Spaces, best: Solution, seeder: Seeder, random: Random): Solution {
  const { pairs } = bestOf([best, selfLearn(algebra, spaces, seeder(COMPARED_ROWS), [DIRECT], random)]);
  return selfLearn(algebra, spaces, pairs, [{ rows: FINAL_ROWS, groups: 1, patience: 1 }], random);
}

function* schedules(vocabulary: number): Iterable<{ rows: number; phases: Phase[] }> {
  yield { rows: COMPARED_ROWS, phases: [DIRECT] };
  // Rounds of more rows than there are would repeat each other, so a small vocabulary gets only the first two.
  for (const { rows, axes } of ROUNDS.filter(({ rows }, round) => round < 2 || rows <= vocabulary)) {
    const phases = [
      { rows, axes, groups: 8, patience: 60 },
      { rows, axes, groups: 3, patience: 10 },
      { rows: COMPARED_ROWS, groups: 3, patience: 3 },
      DIRECT,
    ];
    yield { rows, phases };
  }
}

/** The pairs of one source row stay together. */
function splitSeed(seed: readonly RowPair[]): RowPair[][] {
  const sources = [...new Set(seed.map(([source]) => source))].sort((a, b) => a - b);
  const even = new Set(sources.filter((_, rank) => rank % 2 === 0));
  return [seed.filter(([source]) => even.has(source)), seed.filter(([source]) => !even.has(source))];
}

function compare(halves: readonly Solution[][], comparedRows: number): Search {
  const best = bestOf(halves.flat());
  const others = halves[halves[0].includes(best) ? 1 : 0];
  // A solution's pairs begin with each source row's match.
  const shared = ({ pairs }: Solution): number =>
    pairs.slice(0, comparedRows).filter(([, target], row) => target === best.pairs[row][1]).length;
  const agreement = Math.max(0, ...others.map(shared)) / comparedRows;
  return { best, agreement, comparedRows, starts: halves.flat().length };
}

function bestOf(solutions: readonly Solution[]): Solution {
  return solutions.reduce((best, other) => (other.objective > best.objective ? other : best));
}
