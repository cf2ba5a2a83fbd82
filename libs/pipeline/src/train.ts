// What pre-training and fine-tuning have in common.
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  Decay,
  Precision,
  TrainerService,
  type Artifact,
  type DirectionSchema,
  type Shards,
  type TrainResult,
  type ValidationSchema,
} from '@macaronic/contracts';
import { NORM_LAYOUTS } from '@macaronic/formats';
import type { ScheduleRecipe } from './recipe/schema.ts';
import type { System } from './system.ts';

const DECAYS = { 'inverse-sqrt': Decay.INVERSE_SQRT, linear: Decay.LINEAR, none: Decay.NONE };
export const PRECISIONS = { float32: Precision.FLOAT32, bfloat16: Precision.BFLOAT16 };

export interface Course {
  readonly schedule: ScheduleRecipe;
  readonly weights?: Artifact;
  readonly directions: MessageInitShape<typeof DirectionSchema>[];
  readonly examples: Shards | undefined;
  readonly admixtures?: { examples: Shards; share: number }[];
  readonly validation: MessageInitShape<typeof ValidationSchema> | undefined;
}

export function train(system: System, label: string, course: Course): Promise<TrainResult> {
  const { model, languages, precision, seed, checkpointSeconds } = system.settings;
  const { schedule, weights, directions, examples, admixtures, validation } = course;
  const architecture = { ...model, norm: NORM_LAYOUTS[model.norm] };
  return system.run(label, TrainerService.method.train, {
    model: { weights, architecture, vocabulary: system.vocabulary, languages, directions },
    examples,
    admixtures,
    validation,
    schedule: { ...schedule, decay: DECAYS[schedule.decay] },
    precision: PRECISIONS[precision],
    seed,
    checkpointSeconds,
  });
}

/** An example must fit the position table, and a batch. */
export function maxTokens({ settings }: System, schedule: ScheduleRecipe): number {
  return Math.min(settings.model.positions, schedule.batchTokens);
}

export function reportTooLong(system: System, count: number, what: string, schedule: ScheduleRecipe): void {
  if (count === 0) return;
  const limit = maxTokens(system, schedule);
  system.runner.note(`Left out ${count} ${what} of ${limit} tokens or more (see model.positions and batchTokens).`);
}
