import { create } from '@bufbuild/protobuf';
import {
  ModelPart,
  ParallelTextSchema,
  required,
  SwitcherService,
  TranslatorService,
  type Model,
  type ParallelText,
  type TrainResult,
} from '@macaronic/contracts';
import type { Need } from '@macaronic/objectives';
import { scoringOf } from './evaluate.ts';
import { makeShards, materialOf, pairExamples } from './examples.ts';
import type { Pretrained } from './pretrain.ts';
import { type SystemRecipe, backTranslatorOf, type Finetuning, PRECISIONS } from '@macaronic/recipe';
import type { System } from './system.ts';
import { admix, train, type Course, type Source } from './train.ts';

const PARTS = {
  embeddings: ModelPart.EMBEDDINGS,
  encoder: ModelPart.ENCODER,
  'cross-attention': ModelPart.CROSS_ATTENTION,
  decoder: ModelPart.DECODER,
};
/** Each part is a job, so that translator replicas share the work. */
const PART_SENTENCES = 10_000;

/** What fine-tuning builds on. The recipe gives the defaults of a back-translator's own training. */
interface Basis extends Pick<Pretrained, 'start' | 'sources'> {
  readonly recipe: SystemRecipe;
}

/** Trains the translator, from the pre-trained model if there is one. */
export async function finetune(system: System, basis: Basis): Promise<TrainResult> {
  const { finetune: settings, directions } = system.settings;
  const label = basis.start.weights ? 'fine-tune' : 'train';
  const into = directions === 'both' ? [1, 0] : [1];
  if (settings.mode !== 'unsupervised') {
    return onPairs(system, basis, label, into, settings.mode === 'supervised' ? 0 : settings.rounds);
  }
  const { denoising, translateEvery, sourceDropout } = settings;
  const copies = await monolingualSource(system, 'copy', 1 - denoising);
  const noisy = denoising > 0 ? [{ ...(await monolingualSource(system, 'denoise', denoising)), fades: true }] : [];
  const course = await courseOf(system, basis, settings, into, [{ ...copies, backTranslated: true }, ...noisy]);
  const validation = course.validation ?? { roundTrip: true, scoring: scoringOf(system.settings) };
  return train(system, label, { ...course, validation, translateEvery, sourceDropout });
}

/** With `rounds` to go, a model of the other direction first adds back-translated pairs to the real ones. */
async function onPairs(
  system: System,
  basis: Basis,
  label: string,
  into: number[],
  rounds: number,
): Promise<TrainResult> {
  const { settings, corpus } = system;
  const pairs = required(corpus.train, 'pairs');
  const count = pairs.source?.sentences ?? 0;
  const plain = rounds === 0 && settings.finetune.mode !== 'supervised';
  const schedule = plain ? backTranslatorOf(basis.recipe, settings.model.width, count) : settings.finetune;
  let sources: Source[] = [{ examples: await pairExamples(system, 'the training set', [pairs], into), share: 1 }];
  if (schedule.switch > 0) {
    const objective = into.includes(0) ? 'switched-source-both' : 'switched-source';
    const switched = into.includes(1) ? [await sourceOf(system, objective, ['pairs', 'phrases'], schedule.switch)] : [];
    sources = admix(sources, switched, schedule.switch);
  }
  if (rounds > 0) {
    const reverse = into.length > 1 ? into : [1 - into[0]];
    const { model } = await onPairs(system, basis, `train the back-translator of round ${rounds}`, reverse, rounds - 1);
    const synthetic: Source[] = [];
    for (const to of into) {
      const what = `round ${rounds}'s ${settings.languages[to]} sample`;
      const parts = await backTranslate(system, what, required(model, 'model'), to, rounds);
      synthetic.push({ examples: await pairExamples(system, what, parts, [to]), share: 1 / into.length });
    }
    sources = admix(sources, synthetic, syntheticShare(count, synthetic[0].examples.rows));
  }
  return train(system, label, await courseOf(system, basis, schedule, into, sources));
}

/** Real pairs are worth more, so where they are few they come round up to three times as often. */
function syntheticShare(real: number, synthetic: number): number {
  return synthetic / (synthetic + Math.max(real, Math.min(3 * real, synthetic)));
}

/** Pairs whose `language` side is real text, and whose other side is `model`'s translation of it. */
async function backTranslate(
  system: System,
  what: string,
  model: Model,
  language: number,
  round: number,
): Promise<ParallelText[]> {
  const { settings, corpus, run } = system;
  const { parts } = await run(`draw ${what}`, SwitcherService.method.sampleText, {
    text: language === 0 ? corpus.sourceMonolingual : corpus.targetMonolingual,
    sentences: settings.finetune.sentences,
    partSentences: PART_SENTENCES,
    seed: settings.seed + round,
  });
  return Promise.all(
    parts.map(async (text, index) => {
      const request = {
        model,
        text,
        to: settings.languages[1 - language],
        beam: 1,
        precision: PRECISIONS[settings.precision],
      };
      const { translations } = await run(
        `translate ${what}, part ${index + 1}`,
        TranslatorService.method.translate,
        request,
      );
      const [source, target] = language === 0 ? [text, translations] : [translations, text];
      return create(ParallelTextSchema, { source, target });
    }),
  );
}

async function courseOf(
  system: System,
  basis: Basis,
  schedule: Finetuning,
  into: number[],
  sources: Source[],
): Promise<Course> {
  const { valid } = system.corpus;
  const validation = valid && {
    examples: await pairExamples(system, 'the validation set', [valid], into),
    text: into[0] === 1 ? valid : { source: valid.target, target: valid.source },
    scoring: scoringOf(system.settings, into[0]),
  };
  return {
    ...basis.start,
    reset: schedule.reset.map((part) => PARTS[part]),
    schedule,
    into,
    sources: admix(sources, basis.sources, schedule.rehearsal),
    validation,
  };
}

async function monolingualSource(system: System, objective: string, share: number): Promise<Source> {
  return { ...(await sourceOf(system, objective, [], share)), share };
}

/** Enough examples for `share` of the batches. */
async function sourceOf(system: System, objective: string, needs: Need[], share: number): Promise<Source> {
  const { finetune: schedule } = system.settings;
  return {
    examples: await makeShards(system, await materialOf(system, objective, needs, schedule), schedule, share),
    share: 1,
  };
}
