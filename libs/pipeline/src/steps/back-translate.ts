import {
  byLanguage,
  required,
  SwitcherService,
  type Direction,
  type Model,
  type Shards,
  type Text,
} from '@macaronic/contracts';
import type { Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import { encodePairs } from './encode.ts';
import { makePairExamples, type SwitchSettings } from './switch.ts';
import { translateText } from './translate.ts';

/** Each part is a job, so that translator replicas share the work. */
const PART_SENTENCES = 10_000;

/**
 * Makes examples for translating in `direction`. Their targets are a sample of `text`, and their sources are what
 * `model` translates that sample back into.
 */
export async function backTranslate(
  runner: SystemRunner,
  settings: SwitchSettings & Pick<Settings, 'finetune' | 'engine' | 'precision'>,
  model: Model,
  { text, direction, round }: { text: Text; direction: Direction; round: number },
): Promise<Shards> {
  const name = `round ${round}'s ${direction.to} sample`;
  const vocabulary = required(model.vocabulary, 'vocabulary');
  const sample = await runner.run(`draw ${name}`, SwitcherService.method.sampleText, {
    text,
    sentences: settings.finetune.sentences,
    partSentences: PART_SENTENCES,
    seed: settings.seed + round,
  });
  const parts = await Promise.all(
    sample.parts.map(async (target, index) => {
      const part = { number: index + 1 };
      const request = { model, text: target, to: direction.from, beam: 1 };
      const source = await translateText(runner, settings, { step: `translate ${name}`, part }, request);
      const pairs = byLanguage(direction, source, target);
      const step = { step: `encode ${name}`, part: sample.parts.length > 1 ? part : undefined };
      return encodePairs(runner, settings, step, pairs, vocabulary);
    }),
  );
  return makePairExamples(runner, settings, vocabulary, { name, parts }, [direction]);
}
