import { expect, test } from 'vitest';
import { Algebra } from './algebra.ts';
import { reweight } from './fit.ts';
import { dot, normalise, rowOf } from './matrix.ts';
import { randomVectors } from './spaces.fixture.ts';

const matrix = (rows, columns, seed) => ({ rows, columns, values: randomVectors('', rows, columns, seed).values });

test('neighbours found in blocks are those of a plain search', () => {
  using algebra = new Algebra();
  const [queries, keys, bias] = [matrix(700, 4, 1), matrix(4000, 4, 2), matrix(4000, 1, 3).values];
  const { rows } = algebra.nearest(queries, keys, 3, bias);
  for (const query of [0, 300, 699]) {
    const scores = [...bias].map((offset, key) => offset + dot(rowOf(queries, query), rowOf(keys, key)));
    const best = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 3);
    expect([...rows.subarray(3 * query, 3 * query + 3)]).toEqual(best);
  }
});

test('re-weighting leaves the cosines of two equal spaces as they were, even with fewer rows than dimensions', () => {
  using algebra = new Algebra();
  for (const space of [normalise(matrix(60, 8, 1)), normalise(matrix(10, 32, 1))]) {
    const pairs = Array.from({ length: space.rows }, (_, row) => [row, row]);
    const { source, target } = reweight(algebra, { source: space, target: space }, pairs);
    const before = [...algebra.timesTransposed(space, space).values];
    expect([...algebra.timesTransposed(source, target).values]).toEqual(before.map((x) => expect.closeTo(x, 3)));
  }
});
