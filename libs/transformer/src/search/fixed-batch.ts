import type { Device } from '@macaronic/graph';
import { fixedRowLength, paddedLength, type Sizes } from '../model/layout.ts';
import type { Network } from '../model/network.ts';
import { positionRowsOf } from '../model/traits.ts';
import type { SearchExtent } from './search.ts';

/** Each cache of a fixed batch holds about this many values. A GPU needs large batches to be busy. */
const CACHE_VALUES: Record<Device['kind'], number> = { cpu: 2 ** 19, gpu: 2 ** 23 };
/** A search writes up to twice a source's tokens, and this many more. */
const SPARE_TOKENS = 16;

/** An engine that compiles every shape decodes batches of these sizes, however few and short their sentences are. */
export interface FixedBatch {
  readonly sentences: number;
  /** Each sentence has this many hypotheses. */
  readonly width: number;
  /** A hypothesis has room for this many tokens. */
  readonly tokens: number;
  readonly source: Sizes;
}

export function fixedBatch({ graph, architecture }: Network, { longest, maxLength, width }: SearchExtent): FixedBatch {
  const positions = positionRowsOf(architecture);
  const inFrame = positions - architecture.positions;
  const read = longest + 1 + inFrame;
  const length = Math.min(fixedRowLength(read), Math.max(positions, read));
  const tokens = Math.max(maxLength + inFrame, Math.min(positions, 2 * length + SPARE_TOKENS));
  // A short position table is no reason for a larger batch.
  const valuesASentence = 2 * fixedRowLength(length) * architecture.width * width;
  const sentences = Math.ceil(CACHE_VALUES[graph.engine.describe().kind] / valuesASentence);
  return {
    sentences,
    width,
    tokens,
    source: { tokens: paddedLength(sentences * length), rows: sentences + 1, length },
  };
}
