// The sections `pretrain` and `finetune` both have these keys.
import {
  Decay,
  exactMessage,
  OptimizerKind,
  ScheduleSchema,
  type Schedule as ScheduleMessage,
} from '@macaronic/contracts';
import { z } from 'zod';
import { integer, share } from '../keys.ts';

export const scheduleKeys = {
  steps: integer(1).describe('Training stops after this many updates at the latest.'),
  batchTokens: integer(16).describe('How many tokens a batch has, counting the longer side of each example.'),
  accumulate: integer(1, 1024).describe('How many batches make one update.'),
  optimizer: z
    .enum(['muon', 'adam'])
    .describe(
      'With `muon`, Muon updates the matrices inside the layers, and Adam the rest. A section that sets `learningRate` and not this means `adam`.',
    ),
  learningRate: z.number().positive().describe('The peak of the learning rate.'),
  weightDecay: share.describe("Each step shrinks Muon's matrices by this share, times the learning rate."),
  warmupSteps: integer(0).describe('The learning rate rises to its peak over this many steps.'),
  decay: z.enum(['inverse-sqrt', 'linear', 'none']).describe('How the learning rate falls after the warm-up.'),
  dropout: share.describe("The share of the embeddings, and of every block's output, that is dropped in training."),
  labelSmoothing: share.describe("The share of each target's probability that is spread over the vocabulary."),
  softmaxSamples: integer(0).describe(
    "How many tokens the training softmax samples beside a batch's targets. 0 takes the whole vocabulary.",
  ),
  validateEvery: integer(1).describe('How many steps pass between validations.'),
  patience: integer(0).describe('Training stops after this many validations without improvement. 0 turns this off.'),
  average: integer(1, 100).describe('How many of the best checkpoints are averaged into the model.'),
};

/** A schedule says how long and how fast a model trains. */
export type Schedule = z.infer<z.ZodObject<typeof scheduleKeys>>;

export type OptimizerName = Schedule['optimizer'];

const TUNED_WIDTH = 128;

/** A rate that was written before there was a choice of optimisers is Adam's. */
export function statedOptimizer({ optimizer, learningRate }: Partial<Schedule> = {}): OptimizerName | undefined {
  return optimizer ?? (learningRate === undefined ? undefined : 'adam');
}

/** By a rule of thumb, a model that is wider than the one that was tuned gets larger batches at a lower rate. */
export function scaledTo(
  width: number,
  tuned: Pick<Schedule, 'batchTokens' | 'learningRate'>,
): Pick<Schedule, 'batchTokens' | 'accumulate' | 'learningRate' | 'softmaxSamples'> {
  const factor = Math.max(1, width / TUNED_WIDTH);
  return {
    batchTokens: Math.round(tuned.batchTokens * factor),
    accumulate: 1,
    learningRate: tuned.learningRate / factor,
    softmaxSamples: Math.round(512 * factor),
  };
}

const DECAYS: Record<Schedule['decay'], Decay> = {
  'inverse-sqrt': Decay.INVERSE_SQRT,
  linear: Decay.LINEAR,
  none: Decay.NONE,
};

const OPTIMIZERS: Record<OptimizerName, OptimizerKind> = {
  adam: OptimizerKind.UNSPECIFIED,
  muon: OptimizerKind.MUON,
};

/** Gives a schedule as a request holds it. */
export function toSchedule(schedule: Schedule): ScheduleMessage {
  return exactMessage(ScheduleSchema, {
    ...schedule,
    decay: DECAYS[schedule.decay],
    optimizer: OPTIMIZERS[schedule.optimizer],
  });
}
