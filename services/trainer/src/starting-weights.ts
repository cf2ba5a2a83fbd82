import type { TrainRequest } from '@macaronic/contracts';
import type { StoredTensor } from '@macaronic/formats';
import type { Random } from '@macaronic/random';
import { initialValues, partOf, type Weights } from '@macaronic/transformer';

type Changes = Pick<TrainRequest, 'decoderFromEncoder' | 'reset'>;

/** Gives the weights that a new training run starts from: the earlier ones, with the requested parts changed. */
export function startingWeights(earlier: Weights, { decoderFromEncoder, reset }: Changes, random: Random): Weights {
  const startOf = (name: string, stored: StoredTensor): StoredTensor => {
    if (reset.includes(partOf(name))) return { shape: stored.shape, values: initialValues(name, stored.shape, random) };
    // Cross-attention and the language vectors have no twin in the encoder.
    const twin = decoderFromEncoder ? earlier.get(name.replace(/^decoder\./, 'encoder.')) : undefined;
    return twin ?? stored;
  };
  return new Map([...earlier].map(([name, stored]) => [name, startOf(name, stored)]));
}
