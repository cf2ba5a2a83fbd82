import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  Objective,
  required,
  SwitcherService,
  type MaterialSchema,
  type PretrainingShard,
  type Shards,
  type TrainResult,
} from '@macaronic/contracts';
import { putManifest } from '@macaronic/formats';
import pLimit from 'p-limit';
import type { LexiconPart } from './lexicon.ts';
import type { System } from './system.ts';
import { encodeMonolingual, encodePairs } from './text.ts';
import { maxTokens, reportTooLong, train } from './train.ts';

const CSP_VARIANTS = { span: Objective.CSP_SPAN, sentence: Objective.CSP_SENTENCE };
const SHARD_TOKENS = 2 ** 19;
/** A run of a few steps needs no full shard. */
const SMALL_SHARD_TOKENS = 2 ** 14;
const SHARDS_AT_ONCE = 16;

export interface Pretrained {
  readonly examples: Shards;
  readonly result: TrainResult;
}

export function materialOf(
  system: System,
  [{ lexicons }]: LexiconPart[],
  texts: Shards[],
): MessageInitShape<typeof MaterialSchema> {
  const { pretrain, seed } = system.settings;
  return {
    objective: CSP_VARIANTS[pretrain.variant],
    vocabulary: system.vocabulary,
    languages: texts.map((text, language) => ({ text, lexicon: [lexicons.forward, lexicons.backward][language] })),
    maxTokens: maxTokens(system, pretrain),
    seed,
  };
}

/** Switches as much monolingual text as the training budget needs, and trains on it. */
export async function pretrain(system: System, induced: LexiconPart[]): Promise<Pretrained> {
  const { pretrain: schedule } = system.settings;
  const { makePretrainingShard } = SwitcherService.method;
  const gather = (shards: PretrainingShard[]): Promise<Shards> => {
    const entries = shards.map(({ entry }) => required(entry, 'shard'));
    return putManifest(system.runner.store, entries, required(system.vocabulary.tokenizer, 'tokenizer'));
  };

  const budget = schedule.steps * schedule.accumulate * schedule.batchTokens;
  const tokens = budget < SHARD_TOKENS / 4 ? SMALL_SHARD_TOKENS : SHARD_TOKENS;
  const indices = [...Array(Math.ceil(budget / tokens)).keys()];
  const material = materialOf(system, induced, await encodeMonolingual(system));
  const limit = pLimit(SHARDS_AT_ONCE);
  const makeShard = (index: number): Promise<PretrainingShard> =>
    system.run(`switch shard ${index + 1} of ${indices.length}`, makePretrainingShard, { material, index, tokens });
  const shards = await Promise.all(indices.map((index) => limit(makeShard, index)));
  const tooLong = shards.reduce((sum, shard) => sum + shard.tooLong, 0);
  reportTooLong(system, tooLong, 'pre-training examples', schedule);

  const { valid } = system.corpus;
  const texts = valid && (await encodePairs(system, 'the validation set', valid));
  const validShard =
    texts &&
    (await system.run('switch the validation set', makePretrainingShard, {
      material: materialOf(system, induced, [texts.source, texts.target]),
    }));
  const validation = validShard && { examples: await gather([validShard]) };
  const examples = await gather(shards);
  return { examples, result: await train(system, 'pre-train', { schedule, directions: [], examples, validation }) };
}
