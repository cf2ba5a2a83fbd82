export const WORD2VEC_DEFAULTS = {
  dimensions: 128,
  window: 5,
  negatives: 10,
  subsample: 1e-4,
  minCount: 5,
  epochs: 10,
};

export const LEXICON_DEFAULTS: {
  readonly mapping: 'identical' | 'unsupervised';
  readonly top: number;
  readonly weighting: 'softmax' | 'cosine';
} = { mapping: 'identical', top: 3, weighting: 'softmax' };
