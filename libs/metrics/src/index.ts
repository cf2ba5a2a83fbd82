export { corpusBleu, type ScoringOptions } from './bleu.ts';
export { evaluate, type Evaluation, type Measurement } from './evaluate.ts';
export { BLEU_TOKENIZERS, type BleuTokenizerName } from './tokenizers.ts';
