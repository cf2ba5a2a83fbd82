import { MappingMode, Precision, Weighting } from '@macaronic/contracts';

export const MAPPING_MODES = {
  unsupervised: MappingMode.UNSUPERVISED,
  identical: MappingMode.IDENTICAL,
  seeded: MappingMode.SEEDED,
};
export const WEIGHTINGS = { cosine: Weighting.COSINE, softmax: Weighting.SOFTMAX };

export const PRECISIONS = { float32: Precision.FLOAT32, bfloat16: Precision.BFLOAT16 };

/** On a million or two sub-words, longer training fits noise, and the two languages' spaces become less alike. */
export const WORD2VEC_DEFAULTS = {
  dimensions: 128,
  window: 4,
  negatives: 10,
  subsample: 2e-4,
  minCount: 5,
  epochs: 6,
};

export const LEXICON_DEFAULTS: {
  readonly mapping: 'identical' | 'unsupervised';
  readonly top: number;
  readonly weighting: 'softmax' | 'cosine';
} = { mapping: 'identical', top: 3, weighting: 'softmax' };
