// Has the switcher make examples.
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  required,
  SwitcherService,
  type ExampleShard,
  type MaterialSchema,
  type ParallelText,
  type Shards,
} from '@macaronic/contracts';
import { putManifest } from '@macaronic/formats';
import type { Need } from '@macaronic/objectives';
import pLimit from 'p-limit';
import { phraseTable } from './alignment.ts';
import { buildLexicons } from './lexicon.ts';
import type { ScheduleRecipe } from '@macaronic/recipe';
import type { System } from './system.ts';
import { encodeMonolingual, encodePairs } from './encode.ts';

const SHARD_TOKENS = 2 ** 19;
/** A run of a few steps needs no full shard. */
const SMALL_SHARD_TOKENS = 2 ** 14;
const SHARDS_AT_ONCE = 16;
const jobs = SwitcherService.method;

export type Material = Omit<MessageInitShape<typeof MaterialSchema>, '$typeName'> & { objective: string };

/** Only what the objective needs, so that nothing else is in the keys of its shards. */
export async function materialOf(
  system: System,
  objective: string,
  needs: readonly Need[],
  schedule: ScheduleRecipe,
): Promise<Material> {
  const lexicons = needs.includes('lexicons') ? await buildLexicons(system) : [];
  return {
    objective,
    vocabulary: system.vocabulary,
    texts: await encodeMonolingual(system),
    lexicons: lexicons.map(({ lexicons, weight }) => ({ lexicons, weight })),
    pairs: needs.includes('pairs')
      ? await encodePairs(system, 'the training set', required(system.corpus.train, 'pairs'))
      : undefined,
    phrases: needs.includes('phrases') ? await phraseTable(system) : undefined,
    maxTokens: maxTokens(system, schedule),
    seed: system.settings.seed,
  };
}

/** As many shards as `share` of the schedule's batches need. */
export async function makeShards(
  system: System,
  material: Material,
  schedule: ScheduleRecipe,
  share: number,
): Promise<Shards> {
  const budget = share * schedule.steps * schedule.accumulate * schedule.batchTokens;
  const tokens = budget < SHARD_TOKENS / 4 ? SMALL_SHARD_TOKENS : SHARD_TOKENS;
  const indices = [...Array(Math.ceil(budget / tokens)).keys()];
  const limit = pLimit(SHARDS_AT_ONCE);
  const makeShard = (index: number): Promise<ExampleShard> =>
    system.run(`switch ${material.objective} shard ${index + 1} of ${indices.length}`, jobs.makeShard, {
      material,
      index,
      tokens,
    });
  const shards = await Promise.all(indices.map((index) => limit(makeShard, index)));
  reportTooLong(
    system,
    shards.reduce((sum, shard) => sum + shard.tooLong, 0),
    `${material.objective} examples`,
    schedule,
  );
  return gather(system, shards);
}

/** The objective's examples of the validation set. */
export async function switchValidationSet(
  system: System,
  material: Material,
  valid: ParallelText,
): Promise<ExampleShard> {
  const pairs = await encodePairs(system, 'the validation set', valid);
  return system.run(`switch the validation set for ${material.objective}`, jobs.makeShard, {
    material: { ...material, texts: [pairs.source, pairs.target], pairs: material.pairs && pairs },
  });
}

export function gather(system: System, shards: ExampleShard[]): Promise<Shards> {
  const entries = shards.map(({ entry }) => required(entry, 'shard'));
  return putManifest(system.runner.store, entries, required(system.vocabulary.tokenizer, 'tokenizer'));
}

/** `into` holds the languages to write: 1 for the target language, 0 for the source language. */
export async function pairExamples(
  system: System,
  what: string,
  texts: ParallelText[],
  into: number[],
): Promise<Shards> {
  const { finetune: schedule } = system.settings;
  const part = (index: number): string => (texts.length > 1 ? `${what}, part ${index + 1}` : what);
  const pairs = await Promise.all(texts.map((text, index) => encodePairs(system, part(index), text)));
  const { examples, tooLong } = await system.run(`pair ${what}`, jobs.makeTranslationExamples, {
    vocabulary: system.vocabulary,
    pairs,
    into,
    maxTokens: maxTokens(system, schedule),
  });
  reportTooLong(system, tooLong, `pairs of ${what}`, schedule);
  return required(examples, 'examples');
}

/** An example must fit the position table, and a batch. */
function maxTokens({ settings }: System, schedule: ScheduleRecipe): number {
  return Math.min(settings.model.positions, schedule.batchTokens);
}

function reportTooLong(system: System, count: number, what: string, schedule: ScheduleRecipe): void {
  if (count === 0) return;
  const limit = maxTokens(system, schedule);
  system.runner.note(`Left out ${count} ${what}, at ${limit} tokens or more (see model.positions and batchTokens).`);
}
