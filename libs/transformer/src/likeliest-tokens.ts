// The output layer in decoding.
import { ops, type IntTensor, type Tensor } from '@macaronic/graph';
import { SPECIAL } from '@macaronic/subword';
import type { Network } from './network.ts';

/** Chunks of rows are computed side by side, even where each op has one thread. */
const CHUNKS = 2;
/** Fewer rows are not worth another pass over the table. */
const MIN_CHUNK_ROWS = 32;
const LEAST_PROBABILITY = 1e-37;

/** hidden [rows, width] → the log-probabilities and ids of each row's best tokens, both [rows, count] */
export function likeliestTokens(
  network: Network,
  hidden: Tensor,
  sizes: IntTensor,
  count: IntTensor,
): { values: Tensor; indices: IntTensor } {
  const offsets = new Float32Array(network.size.vocabulary);
  for (const id of [SPECIAL.pad, SPECIAL.start, SPECIAL.mask]) offsets[id] = -1e9;
  const banned = network.graph.constant(offsets);
  const best = ops.splitBy(hidden, sizes, CHUNKS).map((chunk) => {
    const logits = ops.matMul(chunk, network.tokenTable, { transposeB: true, precision: network.precision });
    // LogSoftmax has no fast kernel on a CPU, so only the winners get a logarithm.
    return ops.topK(ops.softmax(ops.addToRows(logits, banned)), count);
  });
  const probabilities = ops.concat(
    best.map(({ values }) => values),
    0,
  );
  return {
    values: ops.log(ops.maximum(probabilities, LEAST_PROBABILITY)),
    indices: ops.concat(
      best.map(({ indices }) => indices),
      0,
    ),
  };
}

/** The `sizes` for this many rows. */
export function chunkSizes(rows: number): Int32Array {
  const size = Math.ceil(rows / CHUNKS / MIN_CHUNK_ROWS) * MIN_CHUNK_ROWS;
  return new Int32Array(CHUNKS).map((_, chunk) => Math.max(0, Math.min(size, rows - chunk * size)));
}
