// T5 has no position table. Each head adds a bias to attention that follows from how far the key is from the query.
import type { Design } from '@macaronic/contracts';
import { ops, type Tensor } from '@macaronic/graph';

export type Side = 'encoder' | 'decoder';

/** table [buckets, heads], offsets [...any]: each key's place less its query's → [...any, heads] */
export function biasForOffsets(table: Tensor, offsets: Tensor, side: Side, design: Design): Tensor {
  const { maxDistance } = design;
  const buckets = Int32Array.from({ length: 2 * maxDistance + 1 }, (_, at) => bucketOf(at - maxDistance, side, design));
  const places = ops.add(ops.minimum(ops.maximum(offsets, -maxDistance), maxDistance), maxDistance);
  return ops.gather(ops.gather(table, table.graph.constant(buckets)), ops.cast(places, 'int32'));
}

/** Near keys have a bucket each, and the others share buckets that widen evenly on a log scale. */
function bucketOf(offset: number, side: Side, { buckets, maxDistance }: Design): number {
  // The encoder gives half of its buckets to the keys that follow the query. The decoder never sees those.
  const count = side === 'encoder' ? buckets / 2 : buckets;
  const first = side === 'encoder' && offset > 0 ? count : 0;
  const distance = Math.abs(offset);
  const exact = count / 2;
  if (distance < exact) return first + distance;
  const share = Math.log2(distance / exact) / Math.log2(maxDistance / exact);
  return first + Math.min(count - 1, exact + Math.floor(share * (count - exact)));
}
