import { expect, test } from 'vitest';
import { crossEntropy } from './cross-entropy.ts';
import { Graph } from './graph.ts';

test("a filler row's probability may underflow, and the loss is still that of the other rows", () => {
  using graph = new Graph();
  const { nll } = crossEntropy({
    hidden: graph.constant(Float32Array.of(0, 500), [2, 1]),
    table: graph.constant(Float32Array.of(-1, 1), [2, 1]),
    targets: graph.int([0, 0]),
    weights: graph.constant(Float32Array.of(1, 0)),
    smoothing: 0,
    chunks: 1,
    precision: 'float32',
  });
  expect(graph.run([], [nll])[0][0]).toBeCloseTo(Math.LN2, 6);
});
