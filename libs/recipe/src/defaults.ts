import { WORD2VEC_DEFAULTS } from './lexicon-defaults.ts';
import { lexiconSettings, type LexiconSettings } from './lexicon.ts';
import { preparationSettings, type PreparationSettings } from './preparation.ts';
import type { SystemRecipe } from './schema.ts';
import { finetuningOf, modeOf, pretrainingOf, type Finetuning, type Phase } from './training.ts';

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
  pretrain: Phase | Phase[] | { objective: 'none' };
  finetune: Finetuning;
  codeSwitched: Section<'codeSwitched'>;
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
  const phases = pretrainingOf(recipe, model.width);
  return {
    languages: recipe.languages,
    directions: modeOf(recipe) === 'unsupervised' ? 'both' : (recipe.directions ?? 'forward'),
    data: recipe.data,
    cleaning: { ...CLEANING_DEFAULTS, ...recipe.cleaning },
    ...preparationSettings(recipe),
    vocabulary: { size: 8000, ...recipe.vocabulary },
    embeddings: { ...WORD2VEC_DEFAULTS, threads: 0, ...recipe.embeddings },
    ...lexiconSettings(recipe),
    model,
    pretrain: phases.length > 1 ? phases : (phases[0] ?? { objective: 'none' }),
    finetune: finetuningOf(recipe, model.width, pairs),
    codeSwitched: { a: false, b: false, share: 0.3, ...recipe.codeSwitched },
    translate: { beam: DEFAULT_BEAM, ...recipe.translate },
    precision: !recipe.precision || recipe.precision === 'auto' ? precision : recipe.precision,
    seed: recipe.seed ?? 1,
    checkpointSeconds: recipe.checkpointSeconds ?? 60,
  };
}

/** None, without pre-training. */
export function phasesIn({ pretrain }: Settings): Phase[] {
  return [pretrain].flat().filter((phase) => 'steps' in phase);
}
