// These rough costs were fitted to one core of an AMD EPYC with bfloat16.
import {
  EmbedderService,
  MapperService,
  NetworkKind,
  Precision,
  required,
  TrainerService,
  TranslatorService,
  type Architecture,
  type EmbedRequest,
  type ExtendLexiconRequest,
  type Job,
  type Schedule,
  type TrainRequest,
  type TranslateRequest,
} from '@macaronic/contracts';
import { headSizeOf } from '@macaronic/transformer';

/** An estimate says how long some jobs will take, and the most memory that one of them will use. */
export interface Estimate {
  readonly seconds: number;
  readonly bytes: number;
  /** The time is only a ceiling if training may stop as soon as validation no longer improves. */
  readonly ceiling?: boolean;
}

const FLOPS_A_CORE = { bfloat16: 240e9, float32: 85e9 };
/** Everything but the matrix products takes this long, for one value of one layer's state. */
const CORE_SECONDS_A_VALUE = 3.2e-8;
/** The macaronic network has this many times as much of that work. */
const MACARONIC_FACTOR = 1.35;
/** Decoding a token greedily takes this many times as long as training on it with the whole softmax. */
const BACK_TRANSLATION_FACTOR = 0.95;
const WORD2VEC_TOKENS_A_CORE_SECOND = 1e6;
/** Guessing runs mostly on one core, and reads only a sample of a large text. */
const GUESSING = { secondsASentence: 2e-4, mostSeconds: 100, bytes: 1300e6 };
const TOKENS_A_SENTENCE = 15;
const SMALL_JOB = { seconds: 1, bytes: 300e6 };
const RUNTIME_BYTES = 800e6;

/** Gives the cost of running jobs one after another, unless there are none. */
export function totalOf(estimates: Estimate[]): Estimate | undefined {
  if (estimates.length === 0) return undefined;
  return {
    seconds: estimates.reduce((sum, { seconds }) => sum + seconds, 0),
    bytes: estimates.reduce((most, { bytes }) => Math.max(most, bytes), 0),
    ceiling: estimates.some(({ ceiling }) => ceiling),
  };
}

export function estimate(job: Job, request: unknown, cores: number): Estimate {
  if (job === TrainerService.method.train) return training(request as TrainRequest, cores);
  if (job === TranslatorService.method.translate) return translating(request as TranslateRequest, cores);
  if (job === EmbedderService.method.embed) return embedding(request as EmbedRequest, cores);
  if (job === MapperService.method.extendLexicon) return guessing(request as ExtendLexiconRequest);
  return SMALL_JOB;
}

function training({ model, schedule, precision, datasets }: TrainRequest, cores: number): Estimate {
  const { steps, accumulate, batchTokens, patience } = required(schedule, 'schedule');
  const sizes = required(model?.architecture, 'architecture');
  const vocabulary = model?.vocabulary?.size ?? 0;
  const softmax = softmaxSize(vocabulary, required(schedule, 'schedule'));
  const backTranslated = datasets.reduce((sum, { backTranslated, share }) => sum + (backTranslated ? share : 0), 0);
  const aToken =
    coreSeconds(sizes, softmax, precision) +
    BACK_TRANSLATION_FACTOR * backTranslated * coreSeconds(sizes, vocabulary, precision);
  const seconds = SMALL_JOB.seconds + (steps * accumulate * batchTokens * aToken) / cores;
  return { seconds, bytes: trainingBytes(sizes, vocabulary, required(schedule, 'schedule')), ceiling: patience > 0 };
}

type Batches = Pick<Schedule, 'batchTokens' | 'softmaxSamples'>;

/** Gives the most memory that a training uses. */
export function trainingBytes(sizes: Architecture, vocabulary: number, batches: Batches): number {
  const layers = sizes.encoderLayers + sizes.decoderLayers;
  // The state is the weights, their gradients, two moments, and the copies that a checkpoint makes.
  const state = 32 * countWeights(sizes, vocabulary);
  const aToken = layers * (30 * sizes.width + 3 * sizes.feedForward) + softmaxSize(vocabulary, batches);
  return RUNTIME_BYTES + state + 4 * batches.batchTokens * aToken;
}

export function countWeights(sizes: Architecture, vocabulary: number): number {
  return layerWeights(sizes) + (sizes.design?.ownOutputTable ? 2 : 1) * vocabulary * sizes.width;
}

function softmaxSize(vocabulary: number, { batchTokens, softmaxSamples }: Batches): number {
  return softmaxSamples === 0 ? vocabulary : Math.min(vocabulary, softmaxSamples + batchTokens / 2);
}

function translating({ model, text, beam }: TranslateRequest, cores: number): Estimate {
  const sizes = required(model?.architecture, 'architecture');
  const vocabulary = model?.vocabulary?.size ?? 0;
  const tokens = (text?.sentences ?? 0) * TOKENS_A_SENTENCE * beam;
  return {
    seconds: SMALL_JOB.seconds + (tokens * coreSeconds(sizes, vocabulary, Precision.BFLOAT16)) / 2 / cores,
    bytes: RUNTIME_BYTES + 12 * countWeights(sizes, vocabulary),
  };
}

function embedding({ corpus, settings }: EmbedRequest, cores: number): Estimate {
  const tokens = (corpus.case === 'encoded' ? corpus.value.rows : 0) * TOKENS_A_SENTENCE * (settings?.epochs ?? 0);
  return { ...SMALL_JOB, seconds: SMALL_JOB.seconds + tokens / WORD2VEC_TOKENS_A_CORE_SECOND / cores };
}

function guessing({ sourceText, targetText }: ExtendLexiconRequest): Estimate {
  const sentences = (sourceText?.rows ?? 0) + (targetText?.rows ?? 0);
  return { seconds: Math.min(GUESSING.mostSeconds, sentences * GUESSING.secondsASentence), bytes: GUESSING.bytes };
}

/** Gives the seconds that one core takes to train on one token. */
function coreSeconds(sizes: Architecture, softmax: number, precision: Precision): number {
  const products =
    (6 * (layerWeights(sizes) + softmax * sizes.width)) /
    FLOPS_A_CORE[precision === Precision.BFLOAT16 ? 'bfloat16' : 'float32'];
  const aValue = CORE_SECONDS_A_VALUE * (sizes.kind === NetworkKind.MACARONIC ? MACARONIC_FACTOR : 1);
  return products + (sizes.encoderLayers + sizes.decoderLayers) * sizes.width * aValue;
}

function layerWeights(sizes: Architecture): number {
  const { width, feedForward, heads, encoderLayers, decoderLayers, design } = sizes;
  const attention = 4 * heads * headSizeOf(sizes);
  const block = (design?.gated ? 3 : 2) * feedForward;
  return width * (encoderLayers * (attention + block) + decoderLayers * (2 * attention + block));
}
