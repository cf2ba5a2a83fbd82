import { WORD2VEC_DEFAULTS } from '../lexicon-defaults.ts';
import { lexiconSettings, type LexiconSettings } from './lexicon.ts';
import { preparationSettings, type PreparationSettings } from './preparation.ts';
import { finetuningAfterPretraining, pretraining, trainingFromScratch } from './schedules.ts';
import type { SystemRecipe } from './schema.ts';

const COMMON = { positions: 256, norm: 'pre' } as const;
const PRESETS = {
  tiny: { width: 128, feedForward: 256, heads: 4, encoderLayers: 4, decoderLayers: 4, ...COMMON },
  small: { width: 256, feedForward: 1024, heads: 4, encoderLayers: 3, decoderLayers: 3, ...COMMON },
  base: { width: 512, feedForward: 2048, heads: 8, encoderLayers: 6, decoderLayers: 6, ...COMMON },
};

export const DEFAULT_BEAM = 5;
export const CLEANING_DEFAULTS = { maxWords: 200, maxLengthRatio: 3 };

type Section<Key extends keyof SystemRecipe> = Required<NonNullable<SystemRecipe[Key]>>;
export type Sizes = Required<Omit<Exclude<SystemRecipe['model'], string | undefined>, 'preset'>>;

/** A system with every default filled in. It is itself a valid recipe. */
export interface Settings
  extends
    LexiconSettings,
    PreparationSettings,
    Required<Pick<SystemRecipe, 'languages' | 'directions' | 'data' | 'seed' | 'checkpointSeconds'>> {
  cleaning: Section<'cleaning'>;
  vocabulary: Section<'vocabulary'>;
  embeddings: Section<'embeddings'>;
  model: Sizes;
  pretrain: Section<'pretrain'>;
  finetune: Section<'finetune'>;
  translate: Section<'translate'>;
  precision: 'float32' | 'bfloat16';
}

/** What the defaults follow from. */
export interface Circumstances {
  readonly pairs: number;
  readonly precision: Settings['precision'];
}

export function architectureOf(model: SystemRecipe['model'] = 'tiny'): Sizes {
  const { preset = 'tiny', ...sizes } = typeof model === 'string' ? { preset: model } : model;
  return { ...PRESETS[preset], ...sizes };
}

export function withDefaults(recipe: SystemRecipe, { pairs, precision }: Circumstances): Settings {
  const model = architectureOf(recipe.model);
  const finetuning = recipe.pretrain?.objective === 'none' ? trainingFromScratch : finetuningAfterPretraining;
  return {
    languages: recipe.languages,
    directions: recipe.directions ?? 'forward',
    data: recipe.data,
    cleaning: { ...CLEANING_DEFAULTS, ...recipe.cleaning },
    ...preparationSettings(recipe),
    vocabulary: { size: 8000, ...recipe.vocabulary },
    embeddings: { ...WORD2VEC_DEFAULTS, threads: 0, ...recipe.embeddings },
    ...lexiconSettings(recipe),
    model,
    pretrain: {
      objective: 'csp',
      variant: 'sentence',
      ...pretraining(model.width, recipe.pretrain?.steps),
      ...recipe.pretrain,
    },
    finetune: { mode: 'supervised', ...finetuning(model.width, pairs, recipe.finetune?.steps), ...recipe.finetune },
    translate: { beam: DEFAULT_BEAM, ...recipe.translate },
    precision: !recipe.precision || recipe.precision === 'auto' ? precision : recipe.precision,
    seed: recipe.seed ?? 1,
    checkpointSeconds: recipe.checkpointSeconds ?? 60,
  };
}
