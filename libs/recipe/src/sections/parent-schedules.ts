// A public parent has a hundred times the weights of our own models, and needs only a few passes over the pairs. Muon's
// products would cost it more than the step itself, and so would back-translation.
import { Family, type Architecture } from '@macaronic/contracts';
import type { SystemRecipe } from '../schema.ts';
import { hasPairs } from './data.ts';
import { DEFAULT_EFFORT, WORK } from './effort.ts';
import { writtenPhases } from './pretrain.ts';
import type { Schedule } from './schedule.ts';

/** A parent that is no wider than this trains like a model of our own. */
const MAX_SMALL_WIDTH = 256;
export const PARENT_BATCH_TOKENS = 1024;
const PRETRAINING_STEPS = 200;
/** Fine-tuning takes this many steps, and one more for every few pairs. */
const FINETUNING_STEPS = 100;
const PAIRS_A_STEP = 16;
/** A batch holds about this many pairs. */
const PAIRS_A_BATCH = 30;

/** Says whether a model began as a parent that is too large for our own schedules. */
export function isLargeParent({ design, width }: Architecture): boolean {
  return design !== undefined && width > MAX_SMALL_WIDTH;
}

/** T5's weights are about five times the size of the other families', and so are its steps. */
export function parentSchedule({ design, width }: Architecture, steps: number): Schedule {
  return {
    steps,
    optimizer: 'adam',
    batchTokens: PARENT_BATCH_TOKENS,
    accumulate: 1,
    learningRate: (design?.family === Family.T5 ? 0.768 : 0.128) / width,
    weightDecay: 0,
    warmupSteps: Math.min(100, Math.ceil(steps / 20)),
    decay: 'linear',
    dropout: 0,
    labelSmoothing: 0,
    softmaxSamples: 2048,
    validateEvery: Math.ceil(steps / 2),
    patience: 0,
    average: 1,
  };
}

/** Writes a large parent's defaults into a recipe, beneath the keys that it has. */
export function withParentSchedules(recipe: SystemRecipe, architecture: Architecture, pairs: number): SystemRecipe {
  if (!isLargeParent(architecture)) return recipe;
  const work = WORK[recipe.effort ?? DEFAULT_EFFORT];
  const written = writtenPhases(recipe);
  const phases = written.map((phase) => ({
    ...parentSchedule(architecture, phase.steps ?? Math.ceil((work * PRETRAINING_STEPS) / written.length)),
    variant: 'gloss' as const,
    ...phase,
  }));
  const steps = recipe.finetune?.steps ?? Math.ceil(work * (FINETUNING_STEPS + pairs / PAIRS_A_STEP));
  // Dropout only slows the first few passes, and is needed after them.
  const passes = Math.floor((steps * PAIRS_A_BATCH) / Math.max(1, pairs));
  const dropout = Math.min(10, 2 * Math.max(0, passes - 2)) / 100;
  const onPairs = hasPairs(recipe.data) ? { mode: 'supervised' as const, rehearsal: 0, dropout } : {};
  return {
    ...recipe,
    pretrain: phases.length > 1 ? phases : (phases.at(0) ?? { objective: 'none' }),
    finetune: { ...parentSchedule(architecture, steps), ...onPairs, ...recipe.finetune },
  };
}
