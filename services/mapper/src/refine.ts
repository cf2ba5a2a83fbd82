import type { Random } from '@macaronic/random';
import type { Algebra } from './algebra.ts';
import { matchByCsls } from './csls.ts';
import { reweight } from './fit.ts';
import { selfLearn } from './self-learning.ts';
import { mostFrequent, type RowPair, type Spaces } from './spaces.ts';

/** The rest of a vocabulary is too rare for its vectors to help. */
const RELIABLE_SHARE = 0.25;
const MIN_ROWS = 2000;
const MAX_ROWS = 10_000;
/** Re-weighted spaces give better pairs than a rotation does, and those give a better re-weighting. */
const REMATCHINGS = 4;

/** Carries a mapping on to more rows, and puts both languages into one re-weighted space. */
export function refine(algebra: Algebra, spaces: Spaces, found: readonly RowPair[], random: Random): Spaces {
  const reliable = Math.round(RELIABLE_SHARE * Math.min(spaces.source.rows, spaces.target.rows));
  const rows = Math.min(Math.max(reliable, MIN_ROWS), MAX_ROWS);
  const top = mostFrequent(spaces, rows);
  let { pairs } = selfLearn(algebra, top, found, [{ rows, groups: 1, patience: 1 }], random);
  for (let round = 0; round < REMATCHINGS; round++) pairs = matchByCsls(algebra, reweight(algebra, top, pairs));
  return reweight(algebra, spaces, pairs);
}
