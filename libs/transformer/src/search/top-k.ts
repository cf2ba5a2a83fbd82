import { LEAST_PROBABILITY, ops, type IntTensor, type Tensor } from '@macaronic/graph';
import { SPECIAL } from '@macaronic/subword';
import { tagsOf } from '../model/frames.ts';
import type { Network } from '../model/network.ts';

/**
 * The output layer in decoding gives the log-probabilities and ids of each row's likeliest tokens.
 * hidden [rows, width] → both [rows, count]
 */
export function topK(network: Network, hidden: Tensor, count: IntTensor): { values: Tensor; indices: IntTensor } {
  const logits = ops.matMul(hidden, network.outputTable, { transposeB: true, precision: network.precision });
  // LogSoftmax has no fast kernel on a CPU, so only the winners get a logarithm.
  const { values, indices } = ops.topK(ops.softmax(ops.addToRows(logits, decodingBias(network))), count);
  return { values: ops.log(ops.maximum(values, LEAST_PROBABILITY)), indices };
}

/** Gives the output layer's bias [vocabulary], which also bars the tokens that are never written. */
export function decodingBias({ graph, size, outputBias }: Network): Tensor {
  const offsets = new Float32Array(size.vocabulary);
  for (const id of [SPECIAL.pad, SPECIAL.start, SPECIAL.mask, ...tagsOf(size.frames)]) offsets[id] = -1e9;
  const barred = graph.constant(offsets);
  return outputBias ? ops.add(barred, outputBias) : barred;
}
