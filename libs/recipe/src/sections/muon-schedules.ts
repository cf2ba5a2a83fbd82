// These default schedules were chosen with Muon and the light model, on the validation sets of docs/results.md.
import { WORK, type Budget, type Effort } from './effort.ts';
import { scaledTo, type Schedule } from './schedule.ts';

export const CSP_VARIANT = 'gloss' as const;

const BATCH_TOKENS = 2048;
/** A GPU takes hardly longer over a batch of this many times the size. Fewer steps in return would cost quality. */
const GPU_BATCH_FACTOR = 2;
const WEIGHT_DECAY = 0.05;
const PRETRAINING_STEPS = 2700;
/** With this many sentences, pre-training takes half of those steps. More passes over little text teach little. */
const HALF_STEPS_SENTENCES = 10_000;
/** Fine-tuning has the work of this many steps on real examples, and of one more for every few pairs. */
const FINETUNING_STEPS = 2200;
const PAIRS_A_STEP = 4;
const UNSUPERVISED_STEPS = 1800;
/** Monolingual text gets as large a share of a batch as this many pairs would. */
const TEXT_AS_PAIRS = 8000;
/** A back-translated example costs this much more than another, since it is decoded first. */
const DECODING_COST = 1;
/**
 * This share of the monolingual examples is back-translated, and the rest is switched as in pre-training. A model that
 * has trained only briefly translates too badly to teach itself.
 */
const BACK_TRANSLATED: Record<Effort, number> = { draft: 0, standard: 0.75, thorough: 0.85 };

/** The light model holds what standard work can teach from this many pairs. */
const LIGHT_PAIRS = 18_000;
const MAX_WIDENING = 2;
/** A step's time grows with this power of the width, since its batch grows too. */
const STEP_COST_POWER = 2.4;

export function widening(effort: Effort, pairs: number): number {
  return Math.min(MAX_WIDENING, Math.max(1, Math.cbrt((WORK[effort] * pairs) / LIGHT_PAIRS)));
}

/** Gives the steps that take as long as these would with the light model, at this effort. */
function stepsFor({ effort, widening }: Budget, standardSteps: number): number {
  return (WORK[effort] * standardSteps) / widening ** STEP_COST_POWER;
}

/** A small model learns a word far sooner as one token than as several, so more text gets more whole words. */
export function vocabularySize({ sentences }: Budget): number {
  return Math.min(32_000, Math.max(8000, 1000 * Math.round(0.037 * Math.sqrt(sentences))));
}

function batchesAndRate({ width, onGpu }: Budget, learningRate: number): ReturnType<typeof scaledTo> {
  return scaledTo(width, { batchTokens: BATCH_TOKENS * (onGpu ? GPU_BATCH_FACTOR : 1), learningRate });
}

export function pretrainingSteps(budget: Budget): number {
  return stepsFor(budget, (PRETRAINING_STEPS * budget.sentences) / (budget.sentences + HALF_STEPS_SENTENCES));
}

export function pretraining(budget: Budget, steps: number, rateDivisor = 1): Schedule {
  return {
    steps,
    optimizer: 'muon',
    ...batchesAndRate(budget, 0.008 / rateDivisor),
    weightDecay: WEIGHT_DECAY,
    warmupSteps: Math.min(100, Math.ceil(steps / 12)),
    decay: 'linear',
    dropout: 0,
    labelSmoothing: 0,
    validateEvery: Math.ceil(steps / 4),
    patience: 0,
    average: 1,
  };
}

/** This is below 1 where the pairs are too many for the effort to learn by heart. */
function repetition({ effort, pairs }: Budget): number {
  return Math.min(1, Math.cbrt((WORK[effort] * LIGHT_PAIRS) / pairs));
}

interface Circumstances {
  /** The model has been trained before, by this recipe or another. */
  readonly pretrained: boolean;
  /** There are pre-training examples to mix in. */
  readonly rehearses: boolean;
  readonly backTranslates: boolean;
}

/**
 * The fewer the pairs, the more of each batch is monolingual text. A model from random weights gets pre-training's
 * work too.
 */
export function finetuning(
  budget: Budget,
  { pretrained, rehearses, backTranslates }: Circumstances,
  givenSteps?: number,
): Schedule & { rehearsal: number; synthetic: number } {
  const { effort, pairs, sentences } = budget;
  const textShare = TEXT_AS_PAIRS / (TEXT_AS_PAIRS + pairs);
  // The pairs' own sentences have real translations, so only the others are worth back-translating.
  const untranslated = Math.max(0, 1 - (2 * pairs) / Math.max(1, sentences));
  const backTranslated = backTranslates ? textShare * BACK_TRANSLATED[effort] * untranslated : 0;
  const rehearsal = rehearses ? textShare - backTranslated : 0;
  const work = stepsFor(budget, FINETUNING_STEPS + pairs / PAIRS_A_STEP) + (pretrained ? 0 : pretrainingSteps(budget));
  const steps = givenSteps ?? Math.ceil(work / (1 + DECODING_COST * backTranslated));
  return {
    ...pretraining(budget, steps),
    ...batchesAndRate(budget, pretrained ? 0.006 : 0.008),
    // Dropout only slows the learning of fresh text, while pairs that nothing else dilutes are soon learned by heart.
    dropout: inHundredths(0.15 * (1 - textShare) * repetition(budget) + 0.3 * (textShare - backTranslated - rehearsal)),
    labelSmoothing: 0.1,
    validateEvery: Math.ceil(steps / (rehearses ? 4 : 10)),
    average: 2,
    rehearsal: inHundredths(rehearsal),
    synthetic: inHundredths(backTranslated / (1 - rehearsal)),
  };
}

export function unsupervised(budget: Budget, steps = Math.ceil(stepsFor(budget, UNSUPERVISED_STEPS))): Schedule {
  return {
    ...pretraining(budget, steps),
    ...batchesAndRate(budget, 0.004),
    dropout: 0.05,
    labelSmoothing: 0.1,
    average: 2,
  };
}

/** This rounds down, so that a share never reaches 1. The small term keeps 0.1 from becoming 0.09. */
function inHundredths(share: number): number {
  return Math.floor(100 * share + 1e-6) / 100;
}
