import { expect, test } from 'vitest';
import { Graph } from './graph.ts';
import { gradients } from './gradients.ts';
import { layers, ops } from './index.ts';
import { VariableSet } from './variable.ts';

test('a graph computes what is fetched from what is fed', () => {
  using graph = new Graph();
  const x = graph.placeholder('float32', [-1, 2]);
  const product = ops.matMul(x, graph.constant(Float32Array.of(1, 2, 3, 4), [2, 2]));
  const best = ops.topK(product, graph.int(1));
  const [values, indices] = graph.run([[x, Float32Array.of(1, 1, 2, -1.5), [2, 2]]], [product, best.indices]);
  expect([...values]).toEqual([4, 6, -2.5, -2]);
  expect(indices).toEqual(Int32Array.of(1, 1));
  expect(() => ops.square(x)).toThrow('already run');
});

test('variables keep their values between runs, whatever happens to the array that was written', () => {
  using graph = new Graph();
  const variables = new VariableSet(graph, [['w', [1024]]]);
  const w = variables.get('w');
  const double = graph.group([w.assign(ops.multiply(w.value, 2))]);
  const written = new Float32Array(1024).fill(3);
  variables.write(() => written);
  written.fill(-1);
  graph.run([], [double]);
  graph.run([], [double]);
  expect(variables.read().get('w').values).toEqual(new Float32Array(1024).fill(12));
});

test('an op without a gradient cannot cut the path to a parameter unnoticed', () => {
  const x = new Graph().placeholder('float32', []);
  expect(() => gradients(layers.total(x, ops.square(x)), [x])).toThrow(/Square.*no gradient/);
});

test('a tensor knows its shape, as far as it does not depend on what is fed', () => {
  const graph = new Graph();
  const x = graph.placeholder('float32', [-1, 6]);
  const heads = ops.reshape(ops.matMul(x, graph.placeholder('float32', [6, 8])), [ops.sizeOf(x, 0), 2, 4]);
  expect(ops.transpose(heads, [1, 0, 2]).shape).toEqual([2, -1, 4]);
  expect(ops.gather(x, graph.placeholder('int32', [3, 5])).shape).toEqual([3, 5, 6]);
  expect(() => ops.matMul(x, graph.placeholder('float32', [5, 8]))).toThrow('MatMul cannot take [-1, 6] and [5, 8]');
});
