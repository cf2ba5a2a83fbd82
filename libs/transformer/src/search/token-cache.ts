// A decoder keeps the keys and values of the tokens that it has written, so that each step computes only its own.
import { ops, type IntTensor, type Tensor } from '@macaronic/graph';
import { hiddenWhere } from '../model/packed-side.ts';

/** This says how a cache of [tokens, hypotheses, heads, headSize] starts, and how it takes the next token. */
export interface TokenCache {
  /** This is the shape of a cache before the first step, less its heads. */
  readonly start: [tokens: IntTensor | number, hypotheses: IntTensor];
  /** Adds `latest` [1, hypotheses, heads, headSize] to what is `kept`. */
  extend(kept: Tensor, latest: Tensor): Tensor;
  /** Gives [tokens, 1, 1, 1], which hides the places that hold no token yet. */
  biasFor?(cache: Tensor): Tensor;
}

/** This cache is as long as the hypotheses, so every step has a new shape. */
export function growingCache(sentences: IntTensor): TokenCache {
  return { start: [0, sentences], extend: (kept, latest) => ops.concat([kept, latest], 0) };
}

/** This cache has room for the longest hypothesis from the start. `positions` [hypotheses] are all the same. */
export function fixedCache(tokens: IntTensor, hypotheses: IntTensor, positions: IntTensor): TokenCache {
  const { graph } = positions;
  const ahead = (cache: Tensor): Tensor => offsetsIn(cache, positions);
  return {
    start: [tokens, hypotheses],
    extend(kept, latest) {
      // The latest token's place still holds zeros.
      const isLatest = ops.relu(ops.subtract(graph.float(1), ops.square(ahead(kept))));
      return ops.add(kept, ops.multiply(latest, isLatest));
    },
    biasFor: (cache) => hiddenWhere(ops.relu(ahead(cache))),
  };
}

/** Gives [tokens, 1, 1, 1], which says how far each place of a cache lies after the latest token. */
export function offsetsIn(cache: Tensor, positions: IntTensor): Tensor {
  const places = ops.cast(ops.range(ops.sizeOf(cache, 0)), 'float32');
  const latest = ops.cast(ops.gather(positions, cache.graph.int(0)), 'float32');
  return ops.reshape(ops.subtract(places, latest), [-1, 1, 1, 1]);
}
