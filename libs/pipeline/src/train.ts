// What pre-training and fine-tuning have in common.
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  Decay,
  TrainerService,
  type Artifact,
  type ModelPart,
  type Shards,
  type TrainResult,
  type ValidationSchema,
} from '@macaronic/contracts';
import { NORM_LAYOUTS } from '@macaronic/formats';
import { type ScheduleRecipe, PRECISIONS } from '@macaronic/recipe';
import type { System } from './system.ts';

const DECAYS = { 'inverse-sqrt': Decay.INVERSE_SQRT, linear: Decay.LINEAR, none: Decay.NONE };

export interface Source {
  readonly examples: Shards;
  readonly share: number;
  readonly backTranslated?: boolean;
  readonly fades?: boolean;
}

/** Where training begins. Without weights, they are random. */
export interface Start {
  readonly weights?: Artifact;
  readonly decoderFromEncoder?: boolean;
  readonly reset?: ModelPart[];
}

export interface Course extends Start {
  readonly schedule: ScheduleRecipe;
  /** The languages that it learns to translate into: 1 for the target language, 0 for the source language. */
  readonly into: number[];
  readonly sources: Source[];
  readonly validation: MessageInitShape<typeof ValidationSchema> | undefined;
  readonly translateEvery?: number;
  readonly sourceDropout?: number;
}

export async function train(system: System, label: string, course: Course): Promise<TrainResult> {
  const { model, languages, precision, seed, checkpointSeconds } = system.settings;
  const { schedule, weights, into, ...rest } = course;
  const architecture = { ...model, norm: NORM_LAYOUTS[model.norm] };
  const directions = into.map((to) => ({ from: languages[1 - to], to: languages[to] }));
  const result = await system.run(label, TrainerService.method.train, {
    ...rest,
    model: { weights, architecture, vocabulary: system.vocabulary, languages, directions },
    schedule: { ...schedule, decay: DECAYS[schedule.decay] },
    precision: PRECISIONS[precision],
    seed,
    checkpointSeconds,
  });
  system.runner.warn(...result.warnings.map((warning) => `${system.name}, ${label}: ${warning}`));
  return result;
}

/** Gives `added` its `share` of every batch, and `sources` the rest. */
export function admix(sources: Source[], added: Source[], share: number): Source[] {
  if (share === 0 || added.length === 0) return sources;
  const scaled = (some: Source[], factor: number): Source[] =>
    some.map((source) => ({ ...source, share: source.share * factor }));
  return [...scaled(sources, 1 - share), ...scaled(added, share)];
}
