// `update` trains by this schedule, which was chosen on the validation sets of docs/results.md.
import type { Architecture } from '@macaronic/contracts';
import { isLargeParent, PARENT_BATCH_TOKENS, parentSchedule } from './sections/parent-schedules.ts';
import { scaledTo, type Schedule } from './sections/schedule.ts';

/** The corrections fill this share of each batch, and rehearsal the rest. */
export const CORRECTIONS_SHARE = 0.3;
/** A small model must see a sentence about this often to know it by heart. */
const PASSES = 90;
const MIN_STEPS = 150;
const MAX_STEPS = 1000;
/** A large parent learns a sentence in far fewer passes. */
const PARENT_PASSES = 12;
const MIN_PARENT_STEPS = 30;

/** Gives the schedule for a model, and for corrections that have this many `tokens` in all. */
export function updateSchedule(architecture: Architecture, tokens: number, givenSteps?: number): Schedule {
  if (isLargeParent(architecture)) {
    const needed = Math.ceil((PARENT_PASSES * tokens) / (CORRECTIONS_SHARE * PARENT_BATCH_TOKENS));
    const steps = givenSteps ?? Math.min(MAX_STEPS, Math.max(MIN_PARENT_STEPS, needed));
    return { ...parentSchedule(architecture, steps), validateEvery: steps };
  }
  const scaled = scaledTo(architecture.width, { batchTokens: 2048, learningRate: 0.0012 });
  const needed = Math.ceil((PASSES * tokens) / (CORRECTIONS_SHARE * scaled.batchTokens));
  const steps = givenSteps ?? Math.min(MAX_STEPS, Math.max(MIN_STEPS, needed));
  return {
    ...scaled,
    steps,
    optimizer: 'muon',
    weightDecay: 0,
    warmupSteps: Math.ceil(steps / 10),
    decay: 'linear',
    dropout: 0,
    labelSmoothing: 0.1,
    validateEvery: steps,
    patience: 0,
    average: 1,
  };
}
