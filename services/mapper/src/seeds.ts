import { foldWord, type DictionaryEntry } from '@macaronic/corpus';
import type { Algebra } from './algebra.ts';
import { matchByCsls } from './csls.ts';
import { normalise, rowOf, zeros, type Matrix } from './matrix.ts';
import { mostFrequent, type RowPair, type Sides, type Spaces } from './spaces.ts';

/** A sorted row is a smooth curve, so this many points of it say as much as thousands. */
const PROFILE_POINTS = 500;

export function identicalSeed(tokens: Sides<readonly string[]>): RowPair[] {
  const targetRows = new Map(tokens.target.map((token, row) => [token, row]));
  return tokens.source.flatMap((token, row): RowPair[] =>
    targetRows.has(token) ? [[row, targetRows.get(token)!]] : [],
  );
}

/** Letter case is ignored. Among sub-words, a dictionary's word is the token that begins with a space. */
export function dictionarySeed(tokens: Sides<readonly string[]>, entries: readonly DictionaryEntry[]): RowPair[] {
  const [sourceRow, targetRow] = [tokens.source, tokens.target].map((side) => {
    // Reversed, so that the most frequent spelling is the one that stays.
    const rows = new Map(side.map((token, row) => [foldWord(token), row] as const).reverse());
    return (word: string) => rows.get(` ${foldWord(word)}`) ?? rows.get(foldWord(word));
  });
  return entries.flatMap((entry): RowPair[] => {
    const source = sourceRow(entry.source);
    const target = targetRow(entry.target);
    return source === undefined || target === undefined ? [] : [[source, target]];
  });
}

/** A word and its translation have much the same distribution of similarities in their own languages. */
export function unsupervisedSeed(algebra: Algebra, spaces: Spaces, rows: number): RowPair[] {
  const top = mostFrequent(spaces, Math.min(rows, spaces.source.rows, spaces.target.rows));
  const [source, target] = [top.source, top.target].map((space) => similarityProfiles(algebra, space));
  return matchByCsls(algebra, { source, target });
}

/** Gives the sorted rows of U·S·Uᵀ, where x = U·S·Vᵀ; that is x·(xᵀ·x)^−½·xᵀ. */
function similarityProfiles(algebra: Algebra, x: Matrix): Matrix {
  const similarities = algebra.timesTransposed(algebra.times(x, algebra.gramPower(x, -0.5)), x);
  const profiles = zeros(x.rows, Math.min(x.rows, PROFILE_POINTS));
  for (let row = 0; row < x.rows; row++) {
    const profile = rowOf(profiles, row);
    rowOf(similarities, row)
      .sort()
      .forEach((value, rank) => (profile[Math.floor((rank * profile.length) / x.rows)] += value));
  }
  return normalise(profiles);
}
