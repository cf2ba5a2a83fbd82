import type { Algebra } from '../algebra.ts';
import { hubPenalties } from '../csls.ts';
import { dot, rowOf } from '../matrix.ts';
import type { Sides, Spaces } from '../spaces.ts';

const CANDIDATES = 20;
const CSLS_NEIGHBOURS = 10;

/** Pairs of rows that may translate each other. Link i joins source[i] and target[i], and every row has some. */
export type Links = Sides<Int32Array>;

/** Gives each row's nearest in the other space, with their CSLS. Rows must have unit length. */
export function candidateLinks(algebra: Algebra, { source, target }: Spaces): { links: Links; csls: Float64Array } {
  const penalties = { source: hubPenalties(algebra, source, target), target: hubPenalties(algebra, target, source) };
  const [forward, backward] = [target, source].map(({ rows }) => Math.min(CANDIDATES, rows));
  const keys = new Set<number>();
  algebra
    .nearest(source, target, forward, penalties.target)
    .rows.forEach((row, at) => keys.add(Math.floor(at / forward) * target.rows + row));
  algebra
    .nearest(target, source, backward, penalties.source)
    .rows.forEach((row, at) => keys.add(row * target.rows + Math.floor(at / backward)));
  const links = {
    source: Int32Array.from(keys, (key) => key / target.rows),
    target: Int32Array.from(keys, (key) => key % target.rows),
  };
  const csls = scoreLinks(
    links,
    (from, to) => 2 * (dot(rowOf(source, from), rowOf(target, to)) + penalties.source[from] + penalties.target[to]),
  );
  return { links, csls };
}

export function scoreLinks(
  links: Links,
  score: (source: number, target: number, link: number) => number,
): Float64Array {
  return Float64Array.from(links.source, (source, link) => score(source, links.target[link], link));
}

/** Gives each row of one side its `count` best links, best first. */
export function bestLinks(side: Int32Array, scores: Float64Array, count: number): number[][] {
  const byRow: number[][] = [];
  side.forEach((row, link) => {
    byRow[row] ??= [];
    byRow[row].push(link);
  });
  return byRow.map((own) => own.sort((a, b) => scores[b] - scores[a]).slice(0, count));
}

/** Gives CSLS, with the neighbours sought among the links. */
export function withoutHubs(links: Links, cosines: Float64Array): Float64Array {
  const [ofSource, ofTarget] = [links.source, links.target].map((side) =>
    bestLinks(side, cosines, CSLS_NEIGHBOURS).map(
      (best) => best.reduce((sum, link) => sum + cosines[link], 0) / best.length,
    ),
  );
  return scoreLinks(links, (source, target, link) => 2 * cosines[link] - ofSource[source] - ofTarget[target]);
}
