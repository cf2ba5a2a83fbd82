// The section `finetune` says how the model learns to translate.
import { posix } from 'node:path';
import { ModelPart } from '@macaronic/contracts';
import { MODEL_FILES } from '@macaronic/formats';
import { z } from 'zod';
import { filesUnder, integer, path, section, share, type NamedFile } from '../keys.ts';
import { hasPairs, type Data } from './data.ts';
import { afterPretraining, fromScratch, unsupervised, withSyntheticPairs } from './default-schedules.ts';
import { mixOf, writtenPhases, type PretrainRecipe } from './pretrain.ts';
import { scheduleKeys } from './schedule.ts';

/** Fine-tuning rehearses as much as if the pre-training examples were this many more pairs. */
const REHEARSED_PAIRS = 5000;
/** This share of pre-training examples keeps back-translation from drifting away from the lexicon. */
const UNSUPERVISED_REHEARSAL = 0.3;
const BACK_TRANSLATED_SENTENCES = 50_000;

export const finetuneSchema = section({
  mode: z
    .enum(['supervised', 'back-translation', 'unsupervised'])
    .describe(
      'Whether to learn from the pairs, from the pairs and back-translated text, or from no pairs. With no pairs, the default is `unsupervised`.',
    ),
  from: path.describe("An earlier run's `pretrained/` or `model/` folder to start from, in place of pre-training."),
  reset: z
    .array(z.enum(['embeddings', 'encoder', 'cross-attention', 'decoder']))
    .describe('These parts of the model start from random weights.'),
  rehearsal: share.describe('This share of each batch is pre-training examples.'),
  switch: share.describe('This share of the pairs has a partly switched source, which helps a glossary.'),
  rounds: integer(1, 10).describe('How many times to back-translate and train again.'),
  sentences: integer(1).describe(
    'At most this many sentences are back-translated in a round. The default is never fewer than the pairs.',
  ),
  denoising: share.describe(
    'In the unsupervised mode, denoising takes this share of the first batch, and fades to none. If the decoder was not pre-trained, the default is 0.5.',
  ),
  translateEvery: integer(1, 100).describe(
    'In the unsupervised mode, back-translations are made for this many steps at a time.',
  ),
  sourceDropout: share.describe("In the unsupervised mode, this share of each back-translation's tokens is dropped."),
  ...scheduleKeys,
});

type FinetuneKeys = z.infer<typeof finetuneSchema>;
type FinetuneRecipe = Omit<PretrainRecipe, 'finetune'> & { data: Data; finetune?: FinetuneKeys };

/** This is the section with every default filled in. */
export type Finetuning = Required<Omit<FinetuneKeys, 'from'>> & Pick<FinetuneKeys, 'from'>;

/** This gives each value of `reset` its value in a request. */
export const MODEL_PARTS: Record<Finetuning['reset'][number], ModelPart> = {
  embeddings: ModelPart.EMBEDDINGS,
  encoder: ModelPart.ENCODER,
  'cross-attention': ModelPart.CROSS_ATTENTION,
  decoder: ModelPart.DECODER,
};

export function modeOf({ data, finetune }: FinetuneRecipe): Finetuning['mode'] {
  return finetune?.mode ?? (hasPairs(data) ? 'supervised' : 'unsupervised');
}

export function finetuningOf(recipe: FinetuneRecipe, width: number, pairs: number, mode = modeOf(recipe)): Finetuning {
  const { finetune = {} } = recipe;
  const { steps, sentences = Math.max(pairs, BACK_TRANSLATED_SENTENCES) } = finetune;
  const last = writtenPhases(recipe).at(-1);
  const pretrained = last !== undefined || finetune.from !== undefined;
  const rehearsed = last ? REHEARSED_PAIRS : 0;
  const { rehearsal, ...schedule } = {
    supervised: {
      ...(pretrained ? afterPretraining(width, pairs + rehearsed, steps) : fromScratch(width, pairs, steps)),
      rehearsal: Math.floor((100 * rehearsed) / (pairs + rehearsed)) / 100,
    },
    'back-translation': { ...withSyntheticPairs(width, pairs + sentences, steps), rehearsal: 0 },
    unsupervised: { ...unsupervised(width, steps), rehearsal: UNSUPERVISED_REHEARSAL },
  }[mode];
  const trainedDecoder = last && mixOf(last.objective).some(({ encoderOnly }) => !encoderOnly);
  return {
    mode,
    reset: [],
    rehearsal: last ? rehearsal : 0,
    switch: 0,
    rounds: 1,
    sentences,
    // A decoder that has never written a sentence has nothing to back-translate with.
    denoising: trainedDecoder || finetune.from ? 0 : 0.5,
    translateEvery: 16,
    sourceDropout: 0.1,
    ...schedule,
    ...finetune,
  };
}

/**
 * Gives the settings of the first back-translator. It has only the real pairs, so `finetune.steps` may shorten its
 * training, but not lengthen it.
 */
export function backTranslatorOf(recipe: FinetuneRecipe, width: number, pairs: number): Finetuning {
  const { steps = Infinity, ...others } = recipe.finetune ?? {};
  const usual = finetuningOf({ ...recipe, finetune: others }, width, pairs, 'supervised');
  return usual.steps <= steps ? usual : finetuningOf(recipe, width, pairs, 'supervised');
}

/** Gives the paths of the files in the model folder that `finetune.from` names. */
export function modelFiles(folder: string): typeof MODEL_FILES {
  const inside = (name: string): string => posix.join(folder, name);
  return {
    weights: inside(MODEL_FILES.weights),
    tokenizer: inside(MODEL_FILES.tokenizer),
    config: inside(MODEL_FILES.config),
  };
}

export function finetuneFiles({ from }: FinetuneKeys = {}): NamedFile[] {
  return from ? filesUnder('finetune.from', Object.values(modelFiles(from))) : [];
}

export function checkFinetune(recipe: FinetuneRecipe): string | undefined {
  const { finetune = {} } = recipe;
  if (finetune.from && writtenPhases(recipe).length > 0) {
    return 'finetune.from takes the place of pre-training. Remove it, or pretrain.objective.';
  }
  if (finetune.from && finetune.rehearsal) return 'finetune.rehearsal needs pre-training in the same recipe.';
  if (finetune.switch && modeOf(recipe) === 'unsupervised') {
    return 'finetune.switch needs pairs, and unsupervised fine-tuning uses none.';
  }
  return undefined;
}
