// The recipe's `pretrain` and `finetune`, with their defaults.
import { listOf } from './files.ts';
import { mixOf } from './objectives.ts';
import {
  afterPretraining,
  fromScratch,
  PRETRAINING_STEPS,
  pretraining,
  unsupervised,
  UNSUPERVISED_PRETRAINING_STEPS,
  withSyntheticPairs,
} from './schedules.ts';
import type { PhaseRecipe, ScheduleRecipe, SystemRecipe } from './schema.ts';

/** Fine-tuning rehearses as much as if the pre-training examples were this many more pairs. */
const REHEARSED_PAIRS = 5000;
/** The share of pre-training examples that keeps back-translation from drifting away from the lexicon. */
const UNSUPERVISED_REHEARSAL = 0.3;
const BACK_TRANSLATED_SENTENCES = 50_000;

type FinetuneRecipe = NonNullable<SystemRecipe['finetune']>;
type Defaulted =
  'mode' | 'reset' | 'rehearsal' | 'switch' | 'rounds' | 'sentences' | 'denoising' | 'translateEvery' | 'sourceDropout';

export type Phase = Required<PhaseRecipe>;
export type Finetuning = FinetuneRecipe & Required<Pick<FinetuneRecipe, Defaulted>> & ScheduleRecipe;

/** The phases that train something. */
export function phasesOf({
  pretrain,
  finetune,
}: Pick<SystemRecipe, 'pretrain' | 'finetune'>): (PhaseRecipe & Pick<Phase, 'objective'>)[] {
  return [pretrain ?? {}]
    .flat()
    .map((phase) => ({ ...phase, objective: phase.objective ?? (finetune?.from ? 'none' : 'csp') }))
    .filter(({ objective }) => objective !== 'none');
}

export function modeOf({ data, finetune }: SystemRecipe): Finetuning['mode'] {
  return finetune?.mode ?? (listOf(data.parallel).length > 0 ? 'supervised' : 'unsupervised');
}

/** Phases share the default budget. */
export function pretrainingOf(recipe: SystemRecipe, width: number): Phase[] {
  const phases = phasesOf(recipe);
  const budget = modeOf(recipe) === 'unsupervised' ? UNSUPERVISED_PRETRAINING_STEPS : PRETRAINING_STEPS;
  const steps = Math.ceil(budget / phases.length);
  return phases.map((phase) => {
    const rate = mixOf(phase.objective).find(({ learningRate }) => learningRate)?.learningRate;
    return { variant: 'sentence', ...pretraining(width, phase.steps ?? steps, rate), ...phase };
  });
}

export function finetuningOf(recipe: SystemRecipe, width: number, pairs: number, mode = modeOf(recipe)): Finetuning {
  const { finetune = {} } = recipe;
  const { steps, sentences = Math.max(pairs, BACK_TRANSLATED_SENTENCES) } = finetune;
  const last = phasesOf(recipe).at(-1);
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

/** The first back-translator has only the real pairs, so `finetune.steps` may shorten its training, but not lengthen it. */
export function backTranslatorOf(recipe: SystemRecipe, width: number, pairs: number): Finetuning {
  const { steps = Infinity, ...others } = recipe.finetune ?? {};
  const usual = finetuningOf({ ...recipe, finetune: others }, width, pairs, 'supervised');
  return usual.steps <= steps ? usual : finetuningOf(recipe, width, pairs, 'supervised');
}

/** The first problem, if there is one. */
export function checkTraining(recipe: SystemRecipe): string | undefined {
  const { data, finetune = {}, codeSwitched = {}, languages } = recipe;
  const [phases, mode] = [phasesOf(recipe), modeOf(recipe)];
  if (phases.some(({ objective }) => mixOf(objective).length === 0)) return 'pretrain.objective names no objective.';
  if (finetune.from && phases.length > 0)
    return 'finetune.from takes the place of pre-training. Remove it, or pretrain.objective.';
  if (finetune.rehearsal && phases.length === 0 && finetune.from)
    return 'finetune.rehearsal needs pre-training in the same recipe.';
  if (mode === 'unsupervised' && finetune.switch)
    return 'finetune.switch needs pairs, and unsupervised fine-tuning uses none.';
  if ((codeSwitched.a || codeSwitched.b) && !data.test && !data.valid && !data.parallel)
    return 'codeSwitched needs data.test or data.valid.';
  if (listOf(data.parallel).length > 0) return undefined;

  const needsPairs = [
    ...(mode === 'unsupervised' ? [] : [`${mode} fine-tuning`]),
    ...phases
      .flatMap(({ objective }) => mixOf(objective))
      .filter(({ needs }) => needs.includes('pairs'))
      .map(({ name }) => name),
    ...(codeSwitched.a === true ? ['codeSwitched.a without a dictionary'] : []),
  ];
  if (needsPairs.length > 0) return `data.parallel is missing, and ${needsPairs[0]} needs pairs.`;
  const lacking = languages.find((language) => [data.monolingual?.[language] ?? []].flat().length === 0);
  return lacking && `there is no text in "${lacking}". Give data.monolingual.${lacking}, or data.parallel.`;
}
