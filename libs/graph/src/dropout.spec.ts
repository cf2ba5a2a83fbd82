import { expect, test } from 'vitest';
import { createDropout } from './dropout.ts';
import { Graph } from './graph.ts';
import { ops } from './index.ts';

test('dropout zeroes its share of values, keeps the mean, and draws anew at each place', () => {
  using graph = new Graph();
  const dropout = createDropout(0.3, 64, graph.int([1, 2]));
  const ones = ops.fill(graph.float(1), [2000, 64]);
  const [first, second] = graph.run([], [dropout(ones), dropout(ones)]);
  const shareOf = (holds) => first.filter(holds).length / first.length;
  expect(shareOf((value) => value === 0)).toBeCloseTo(0.3, 1.7);
  expect(first.reduce((sum, value) => sum + value) / first.length).toBeCloseTo(1, 1.5);
  expect(shareOf((value, index) => value === 0 && second[index] === 0)).toBeCloseTo(0.3 * 0.3, 1.7);
});
