import type { IntTensor, Tensor } from './graph.ts';
import { scale } from './layers.ts';
import * as ops from './ops.ts';

const POOL_ROWS = 512;

/** [rows, width] → [rows, width] */
export type Dropout = (x: Tensor) => Tensor;

/**
 * Drawing a number for every activation is a large part of a small model's step. So a pool of mask rows is drawn
 * anew from `seed` [2], and each row of each activation takes one of them at random.
 */
export function createDropout(rate: number, width: number, seed: IntTensor): Dropout {
  if (rate === 0) return (x) => x;
  const keep = 1 - rate;
  const pool = ops.divide(ops.floor(ops.add(ops.randomUniform([POOL_ROWS, width], seed), keep)), keep);
  let site = 0;
  return (x) => {
    const draws = ops.randomUniform([ops.sizeOf(x, 0)], ops.add(seed, ++site));
    return scale(x, ops.gather(pool, ops.cast(ops.multiply(draws, POOL_ROWS), 'int32')));
  };
}
