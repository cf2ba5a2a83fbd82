import { LEAST_PROBABILITY, ops, type IntTensor, type Tensor } from '@macaronic/graph';
import { SPECIAL } from '@macaronic/subword';
import { tagsOf } from '../model/frames.ts';
import type { Network } from '../model/network.ts';

/**
 * The output layer in decoding gives the log-probabilities and ids of each row's likeliest tokens.
 * hidden [rows, width] → both [rows, count]
 */
export function topK(network: Network, hidden: Tensor, count: IntTensor): { values: Tensor; indices: IntTensor } {
  const offsets = new Float32Array(network.size.vocabulary);
  for (const id of [SPECIAL.pad, SPECIAL.start, SPECIAL.mask, ...tagsOf(network.size.frames)]) offsets[id] = -1e9;
  const logits = ops.matMul(hidden, network.outputTable, { transposeB: true, precision: network.precision });
  const barred = network.graph.constant(offsets);
  const bias = network.outputBias ? ops.add(barred, network.outputBias) : barred;
  // LogSoftmax has no fast kernel on a CPU, so only the winners get a logarithm.
  const { values, indices } = ops.topK(ops.softmax(ops.addToRows(logits, bias)), count);
  return { values: ops.log(ops.maximum(values, LEAST_PROBABILITY)), indices };
}
