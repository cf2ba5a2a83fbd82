export { BatchLoss, countTargets } from './batch-loss.ts';
export { batchByLength, exampleLength } from './batches.ts';
export { CachedDecoder } from './cached-decoder.ts';
export { Network } from './network.ts';
export { initialValues } from './parameters.ts';
export { decoderSide, encoderSide } from './sequences.ts';
export { TrainingStep } from './training-step.ts';
export { translateLines, type TranslatedLines } from './translate-lines.ts';
export { createNetwork, putWeights, readWeights, restore, tokenizerOf, type Weights } from './weights.ts';
