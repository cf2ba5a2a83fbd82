// The default schedules were chosen on the validation sets of docs/results.md with the tiny model, and are scaled from
// there by rules of thumb.
import type { Schedule } from './schedule.ts';

const TUNED_WIDTH = 128;
/** From here on, the heavy dropout that guards a few pairs makes training several times slower. */
const MANY_PAIRS = 10_000;
export const PRETRAINING_STEPS = 3500;
/** With no pairs to come, pre-training has to teach nearly all of the translating. */
export const UNSUPERVISED_PRETRAINING_STEPS = 7000;

/** A wider model gets larger batches at a lower rate. */
function scaled(
  width: number,
  learningRate: number,
): Pick<Schedule, 'batchTokens' | 'accumulate' | 'learningRate' | 'softmaxSamples'> {
  const factor = Math.max(1, width / TUNED_WIDTH);
  return {
    batchTokens: Math.round(1024 * factor),
    accumulate: 1,
    learningRate: learningRate / factor,
    softmaxSamples: Math.round(512 * factor),
  };
}

export function pretraining(width: number, steps: number, learningRate = 0.003): Schedule {
  return {
    steps,
    ...scaled(width, learningRate),
    warmupSteps: Math.ceil(steps / 12),
    decay: 'linear',
    dropout: 0,
    labelSmoothing: 0,
    validateEvery: Math.ceil(steps / 4),
    patience: 0,
    average: 1,
  };
}

/**
 * This makes about 17 passes over the pairs, rehearsed ones included. Most of the gain comes as the rate nears zero, so
 * it does not stop early.
 */
export function afterPretraining(width: number, pairs: number, steps = Math.ceil(Math.max(pairs, 2000) / 4)): Schedule {
  return {
    steps,
    ...scaled(width, 0.002),
    warmupSteps: Math.min(50, Math.ceil(steps / 10)),
    decay: 'linear',
    dropout: 0.1,
    labelSmoothing: 0.1,
    validateEvery: Math.ceil(steps / 5),
    patience: 0,
    average: 2,
  };
}

export function fromScratch(width: number, pairs: number, steps?: number): Schedule {
  return pairs < MANY_PAIRS ? onFewPairs(width, pairs, steps) : onManyPairs(width, pairs, steps);
}

function onManyPairs(width: number, pairs: number, steps = pairs): Schedule {
  return {
    ...afterPretraining(width, pairs, steps),
    ...scaled(width, 0.003),
    warmupSteps: Math.min(1000, Math.ceil(steps / 10)),
    validateEvery: Math.ceil(steps / 10),
  };
}

/** This trains until validation stops improving, so `steps` is only a ceiling. */
function onFewPairs(width: number, pairs: number, steps = 10 * (pairs + 1000)): Schedule {
  return {
    steps,
    ...scaled(width, 0.003),
    warmupSteps: Math.min(400, Math.ceil(steps / 10)),
    decay: 'inverse-sqrt',
    dropout: 0.3,
    labelSmoothing: 0.1,
    validateEvery: Math.ceil(Math.min(steps / 5, 200 + pairs / 40)),
    patience: 4,
    average: 5,
  };
}

/** This makes about six passes over the real and the back-translated pairs. */
export function withSyntheticPairs(width: number, pairs: number, steps = Math.ceil(pairs / 10)): Schedule {
  return {
    ...afterPretraining(width, pairs, steps),
    ...scaled(width, 0.003),
    warmupSteps: Math.min(200, Math.ceil(steps / 10)),
  };
}

export function unsupervised(width: number, steps = 1500): Schedule {
  return { ...afterPretraining(width, 0, steps), validateEvery: Math.ceil(steps / 4) };
}
