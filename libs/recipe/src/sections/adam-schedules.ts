// These default schedules were chosen with Adam and the tiny model, on the validation sets of docs/experiments.md.
import { WORK, type Budget } from './effort.ts';
import { scaledTo, type Schedule } from './schedule.ts';

export const VOCABULARY_SIZE = 8000;
export const CSP_VARIANT = 'sentence' as const;

const BATCH_TOKENS = 1024;
/** From here on, the heavy dropout that guards a few pairs makes training several times slower. */
const MANY_PAIRS = 10_000;
/** Fine-tuning rehearses as much as if the pre-training examples were this many more pairs. */
const REHEARSED_PAIRS = 5000;

type Finetuning = Schedule & { rehearsal: number };

const stepsFor = ({ effort }: Budget, standardSteps: number): number => Math.ceil(WORK[effort] * standardSteps);

/** With no pairs to come, pre-training has to teach nearly all of the translating. */
export function pretrainingSteps(budget: Budget, unsupervised: boolean): number {
  return stepsFor(budget, unsupervised ? 7000 : 3500);
}

export function pretraining({ width }: Budget, steps: number, rateDivisor = 1): Schedule {
  return {
    steps,
    optimizer: 'adam',
    ...scaledTo(width, { batchTokens: BATCH_TOKENS, learningRate: 0.003 / rateDivisor }),
    weightDecay: 0,
    warmupSteps: Math.ceil(steps / 12),
    decay: 'linear',
    dropout: 0,
    labelSmoothing: 0,
    validateEvery: Math.ceil(steps / 4),
    patience: 0,
    average: 1,
  };
}

/** Most of the gain comes as the rate nears zero, so this does not stop early. */
function finetuning(budget: Budget, steps: number, learningRate: number): Finetuning {
  return {
    ...pretraining(budget, steps),
    ...scaledTo(budget.width, { batchTokens: BATCH_TOKENS, learningRate }),
    warmupSteps: Math.min(50, Math.ceil(steps / 10)),
    dropout: 0.1,
    labelSmoothing: 0.1,
    validateEvery: Math.ceil(steps / 5),
    average: 2,
    rehearsal: 0,
  };
}

/** This makes about 17 passes over the pairs, rehearsed ones included. */
export function afterPretraining(budget: Budget, rehearses: boolean, steps?: number): Finetuning {
  const rehearsed = rehearses ? REHEARSED_PAIRS : 0;
  const pairs = budget.pairs + rehearsed;
  return {
    ...finetuning(budget, steps ?? stepsFor(budget, Math.max(pairs, 2000) / 4), 0.002),
    rehearsal: Math.floor((100 * rehearsed) / pairs) / 100,
  };
}

export function fromScratch(budget: Budget, steps?: number): Finetuning {
  return budget.pairs < MANY_PAIRS ? onFewPairs(budget, steps) : onManyPairs(budget, steps);
}

function onManyPairs(budget: Budget, steps = stepsFor(budget, budget.pairs)): Finetuning {
  return {
    ...finetuning(budget, steps, 0.003),
    warmupSteps: Math.min(1000, Math.ceil(steps / 10)),
    validateEvery: Math.ceil(steps / 10),
  };
}

/** This trains until validation stops improving, so `steps` is only a ceiling. */
function onFewPairs(budget: Budget, steps = stepsFor(budget, 10 * (budget.pairs + 1000))): Finetuning {
  return {
    ...finetuning(budget, steps, 0.003),
    warmupSteps: Math.min(400, Math.ceil(steps / 10)),
    decay: 'inverse-sqrt',
    dropout: 0.3,
    validateEvery: Math.ceil(Math.min(steps / 5, 200 + budget.pairs / 40)),
    patience: 4,
    average: 5,
  };
}

/** This makes about six passes over the real pairs and the back-translated `sentences`. */
export function withSyntheticPairs(
  budget: Budget,
  sentences: number,
  steps = stepsFor(budget, (budget.pairs + sentences) / 10),
): Finetuning {
  return { ...finetuning(budget, steps, 0.003), warmupSteps: Math.min(200, Math.ceil(steps / 10)) };
}

export function unsupervised(budget: Budget, steps = stepsFor(budget, 1500)): Schedule {
  return { ...finetuning(budget, steps, 0.002), validateEvery: Math.ceil(steps / 4) };
}
