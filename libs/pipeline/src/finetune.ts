import { SwitcherService, type ParallelText, type Shards, type TrainResult } from '@macaronic/contracts';
import { scoringOf } from './evaluate.ts';
import type { Pretrained } from './pretrain.ts';
import type { System } from './system.ts';
import { encodePairs } from './text.ts';
import { maxTokens, reportTooLong, train } from './train.ts';

export interface PairExamples {
  readonly train: Shards | undefined;
  readonly valid: Shards | undefined;
}

export async function makePairExamples(system: System): Promise<PairExamples> {
  const { finetune: schedule, directions } = system.settings;
  const examplesOf = async (set: string, text: ParallelText | undefined): Promise<Shards | undefined> => {
    if (!text) return undefined;
    const { source, target } = await encodePairs(system, `the ${set} set`, text);
    const { examples, tooLong } = await system.run(
      `pair the ${set} set`,
      SwitcherService.method.makeTranslationExamples,
      {
        vocabulary: system.vocabulary,
        pairs: { source, target },
        bothDirections: directions === 'both',
        maxTokens: maxTokens(system, schedule),
      },
    );
    reportTooLong(system, tooLong, `${set} pairs`, schedule);
    return examples;
  };
  return {
    train: await examplesOf('training', system.corpus.train),
    valid: await examplesOf('validation', system.corpus.valid),
  };
}

/** Supervised training, from the pre-trained model if there is one. */
export function finetune(
  system: System,
  examples: PairExamples,
  pretrained: Pretrained | undefined,
): Promise<TrainResult> {
  const { settings, corpus } = system;
  const [from, to] = settings.languages;
  const share = settings.finetune.rehearsal;
  return train(system, pretrained ? 'fine-tune' : 'train', {
    schedule: settings.finetune,
    weights: pretrained?.result.model?.weights,
    directions: [{ from, to }, ...(settings.directions === 'both' ? [{ from: to, to: from }] : [])],
    examples: examples.train,
    admixtures: pretrained && share > 0 ? [{ examples: pretrained.examples, share }] : [],
    validation: corpus.valid && { examples: examples.valid, text: corpus.valid, scoring: scoringOf(settings) },
  });
}
