import type { Random } from '@macaronic/random';

export interface Candidates {
  /** The softmax runs over these tokens. */
  readonly ids: Int32Array;
  /** Each candidate stands for this many tokens of the vocabulary. */
  readonly multiplicities: Float32Array;
  /** The targets are given as indices into `ids`. */
  readonly targets: Int32Array;
}

/**
 * Chooses the tokens of a sampled softmax: the batch's own targets and inputs, and a uniform sample of the other tokens
 * to make up at least `others` more. Weighting the sample by the share that it stands for keeps the softmax's
 * denominator unbiased. Copying an input is the likeliest mistake, and it would go unpunished whenever the sample
 * lacked that token.
 */
export function sampleCandidates(
  { targets, inputs }: { targets: Int32Array; inputs: Iterable<number> },
  vocabulary: number,
  others: number,
  random: Random,
): Candidates {
  const indexOf = new Map<number, number>();
  const admit = (id: number): number => {
    if (!indexOf.has(id)) indexOf.set(id, indexOf.size);
    return indexOf.get(id)!;
  };
  const indices = targets.map(admit);
  for (const id of inputs) admit(id);
  const certain = indexOf.size;
  const count = countCandidates(certain, others, vocabulary);
  while (indexOf.size < count) admit(random.below(vocabulary));
  const multiplicities = new Float32Array(count).fill((vocabulary - certain) / (count - certain)).fill(1, 0, certain);
  return { ids: Int32Array.from(indexOf.keys()), multiplicities, targets: indices };
}

/** Says how many candidates there are beside `certain` ones. Rounding up keeps the number of distinct shapes small. */
export function countCandidates(certain: number, others: number, vocabulary: number): number {
  return Math.min(vocabulary, Math.ceil((certain + others) / 64) * 64);
}
