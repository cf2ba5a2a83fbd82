import { Random } from '@macaronic/random';
import { tensorflow } from '@macaronic/testing/engines';
import { describe, expect, test } from 'vitest';
import * as fused from './fused.ts';
import { Graph } from './graph.ts';
import * as layers from './layers.ts';
import * as ops from './ops.ts';

/** `build` gets the graph and a source of random tensors, and gives pairs of tensors that must be equal. */
function expectEqualPairs(build) {
  using graph = new Graph();
  const random = new Random(1);
  const normal = (...shape) =>
    graph.constant(
      Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => random.normal()),
      shape,
    );
  const values = graph.run([], build(graph, normal).flat());
  for (let pair = 0; pair < values.length; pair += 2) {
    const [actual, expected] = values.slice(pair);
    expect(actual).toHaveLength(expected.length);
    const errors = expected.map((value, at) => Math.abs(value - actual[at]) > 1e-4 * (1 + Math.abs(value)));
    expect([errors.indexOf(1), actual.findIndex(Number.isNaN)], `pair ${pair / 2}`).toEqual([-1, -1]);
  }
}

describe.runIf(tensorflow.hasFusedKernels)('a fused op gives what the plain ops give', () => {
  // The sizes fall short of a register, a tile, a strip and a block, and also exceed each.
  const SIZES = [
    [1, 3, 7],
    [9, 16, 48],
    [41, 37, 101],
    [150, 520, 13],
  ];

  test.each(SIZES)('for %i rows of %i inputs, and %i outputs', (rows, inputs, outputs) => {
    expectEqualPairs((graph, normal) => {
      const x = normal(rows, inputs);
      const weight = normal(outputs, inputs);
      const [bias, gain, shift] = [outputs, inputs, inputs].map((size) => normal(size));
      const logits = layers.linear(x, weight, bias, 'float32');
      const shifted = ops.subtract(logits, ops.max(logits, 1, true));
      const plain = ops.topK(ops.subtract(shifted, ops.log(ops.sum(ops.exp(shifted), 1, true))), graph.int(6));
      const best = fused.bestOutputs(x, weight, bias, graph.int(6));
      return [
        [fused.linear(x, weight, bias), logits],
        [fused.linear(x, weight), layers.linear(x, weight, undefined, 'float32')],
        [fused.layerNorm(x, gain, shift), layers.layerNorm(x, gain, shift)],
        [fused.rmsNorm(x, gain), layers.rmsNorm(x, gain)],
        [best.values, plain.values],
        [best.indices, plain.indices],
      ];
    });
  });

  test.each([3, 32, 44])('in attention with heads of size %i', (size) => {
    expectEqualPairs((graph, normal) => {
      const [queries, keys, values] = [1, 30, 30].map((rows) => normal(rows, 2 * size));
      const rows = Array.from({ length: 25 }, (_, place) => (7 * place) % 30);
      const byDistance = normal(5, 2);
      const spans = graph.constant(Int32Array.of(4, 23), [1, 2]);
      const seen = { spans, rows: graph.int(rows), positions: graph.int([5]), byDistance };
      const own = rows.slice(4, 23);
      const grid = (x, picked) =>
        ops.transpose(ops.reshape(ops.gather(x, graph.int(picked)), [1, -1, 2, size]), [0, 2, 1, 3]);
      const offsets = own.map((_, place) => 2 + Math.max(-2, Math.min(2, place - 5)));
      const bias = ops.reshape(ops.transpose(ops.gather(byDistance, graph.int(offsets)), [1, 0]), [1, 2, 1, -1]);
      const plain = layers.attention(grid(queries, [0]), grid(keys, own), grid(values, own), size, bias, 'float32');
      return [[fused.attention(queries, keys, values, seen), plain]];
    });
  });
});
