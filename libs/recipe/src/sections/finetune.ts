// The section `finetune` says how the model learns to translate.
import { posix } from 'node:path';
import { ModelPart } from '@macaronic/contracts';
import { MODEL_EXTRAS, MODEL_FILES } from '@macaronic/formats';
import { z } from 'zod';
import { filesUnder, integer, path, section, share, type NamedFile } from '../keys.ts';
import * as adam from './adam-schedules.ts';
import { hasPairs, type Data } from './data.ts';
import type { Budget } from './effort.ts';
import { modelPartSchema } from './model.ts';
import * as muon from './muon-schedules.ts';
import { parentOf } from './parent.ts';
import { mixOf, writtenPhases, type PretrainRecipe } from './pretrain.ts';
import { scheduleKeys, statedOptimizer, type OptimizerName } from './schedule.ts';

const BACK_TRANSLATED_SENTENCES = 50_000;
/** A decoder that has never written a sentence has nothing to back-translate with, so it starts by denoising. */
export const FIRST_DENOISING = 0.5;
/** This share of pre-training examples keeps back-translation from drifting away from the lexicon. */
const UNSUPERVISED_REHEARSAL = 0.3;

export const finetuneSchema = section({
  mode: z
    .enum(['semi-supervised', 'supervised', 'back-translation', 'unsupervised'])
    .describe(
      'What to learn from: the pairs and text that the model back-translates as it trains, the pairs alone, the pairs and text that is back-translated in rounds, or no pairs. The default follows from the data.',
    ),
  from: path.describe("An earlier run's `pretrained/` or `model/` folder to start from, in place of pre-training."),
  reset: z.array(modelPartSchema).describe('These parts of the model start from random weights.'),
  rehearsal: share.describe('This share of each batch is pre-training examples.'),
  synthetic: share.describe('In the semi-supervised mode, this share of the rest is back-translated text.'),
  switch: share.describe('This share of the pairs has a partly switched source, which helps a glossary.'),
  rounds: integer(1, 10).describe('How many times to back-translate and train again.'),
  sentences: integer(1).describe(
    'At most this many sentences are back-translated in a round. The default is never fewer than the pairs.',
  ),
  denoising: share.describe(
    'In the unsupervised mode, denoising takes this share of the first batch, and fades to none. If the decoder was not pre-trained, the default is 0.5.',
  ),
  translateEvery: integer(1, 100).describe(
    'In the semi-supervised and unsupervised modes, back-translations are made for this many steps at a time.',
  ),
  sourceDropout: share.describe("In those two modes, this share of each back-translation's tokens is dropped."),
  ...scheduleKeys,
});

type FinetuneKeys = z.infer<typeof finetuneSchema>;
type FinetuneRecipe = Omit<PretrainRecipe, 'finetune'> &
  Parameters<typeof parentOf>[0] & {
    data: Data;
    directions?: 'forward' | 'both';
    finetune?: FinetuneKeys;
  };

/** This is the section with every default filled in. */
export type Finetuning = Required<Omit<FinetuneKeys, 'from'>> & Pick<FinetuneKeys, 'from'>;

/** This gives each value of `reset` its value in a request. */
export const MODEL_PARTS: Record<Finetuning['reset'][number], ModelPart> = {
  embeddings: ModelPart.EMBEDDINGS,
  encoder: ModelPart.ENCODER,
  'cross-attention': ModelPart.CROSS_ATTENTION,
  decoder: ModelPart.DECODER,
};

/** Monolingual text is back-translated by default, unless the recipe asks for something that rules it out. */
export function modeOf({ data, directions, finetune = {} }: FinetuneRecipe): Finetuning['mode'] {
  if (finetune.mode) return finetune.mode;
  if (!hasPairs(data)) return 'unsupervised';
  const hasText = Object.values(data.monolingual ?? {}).flat().length > 0;
  const ruledOut = directions === 'forward' || finetune.from !== undefined || statedOptimizer(finetune) === 'adam';
  return hasText && !ruledOut ? 'semi-supervised' : 'supervised';
}

/** Each mode's default is the optimiser that it was tuned with. */
export function optimizerOf(recipe: FinetuneRecipe): OptimizerName {
  return statedOptimizer(recipe.finetune) ?? (modeOf(recipe) === 'back-translation' ? 'adam' : 'muon');
}

export function finetuningOf(recipe: FinetuneRecipe, budget: Budget, mode = modeOf(recipe)): Finetuning {
  const { finetune = {} } = recipe;
  const { steps, sentences = Math.max(budget.pairs, BACK_TRANSLATED_SENTENCES) } = finetune;
  const optimizer = optimizerOf(recipe);
  const last = writtenPhases(recipe).at(-1);
  const rehearses = last !== undefined;
  const pretrained = rehearses || finetune.from !== undefined || parentOf(recipe) !== undefined;
  const withMuon = muon.finetuning(
    budget,
    { pretrained, rehearses, backTranslates: mode === 'semi-supervised' },
    steps,
  );
  const withAdam = pretrained ? adam.afterPretraining(budget, rehearses, steps) : adam.fromScratch(budget, steps);
  const onPairs = optimizer === 'muon' ? withMuon : withAdam;
  const schedule = {
    'semi-supervised': { ...onPairs, rehearsal: withMuon.rehearsal, synthetic: withMuon.synthetic },
    supervised: onPairs,
    'back-translation': adam.withSyntheticPairs(budget, sentences, steps),
    unsupervised: {
      ...{ adam, muon }[optimizer].unsupervised(budget, steps),
      rehearsal: rehearses ? UNSUPERVISED_REHEARSAL : 0,
    },
  }[mode];
  const trainedDecoder = last && mixOf(last.objective).some(({ encoderOnly }) => !encoderOnly);
  return {
    mode,
    reset: [],
    synthetic: 0,
    switch: 0,
    rounds: 1,
    sentences,
    denoising: trainedDecoder || finetune.from || parentOf(recipe) ? 0 : FIRST_DENOISING,
    translateEvery: mode === 'semi-supervised' ? 50 : 16,
    // Without pairs to learn from too, a model comes to leave words out.
    sourceDropout: mode === 'semi-supervised' ? 0 : 0.1,
    ...schedule,
    ...finetune,
  };
}

/**
 * Gives the settings of the first back-translator. It has only the real pairs, so `finetune.steps` may shorten its
 * training, but not lengthen it.
 */
export function backTranslatorOf(recipe: FinetuneRecipe, budget: Budget): Finetuning {
  const { steps = Infinity, ...others } = recipe.finetune ?? {};
  const usual = finetuningOf({ ...recipe, finetune: others }, budget, 'supervised');
  return usual.steps <= steps ? usual : finetuningOf(recipe, budget, 'supervised');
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

/** Gives the path of the fingerprints in that folder, which an older model lacks. */
export function trainedOnFile(folder: string): string {
  return posix.join(folder, MODEL_EXTRAS.trainedOn);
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
  if (finetune.synthetic && modeOf(recipe) !== 'semi-supervised') {
    return 'finetune.synthetic needs finetune.mode: semi-supervised.';
  }
  if (recipe.directions === 'forward' && finetune.mode === 'semi-supervised') {
    return 'semi-supervised fine-tuning trains both directions. Remove `directions`, or choose another finetune.mode.';
  }
  if (finetune.switch && modeOf(recipe) === 'unsupervised') {
    return 'finetune.switch needs pairs, and unsupervised fine-tuning uses none.';
  }
  return undefined;
}
