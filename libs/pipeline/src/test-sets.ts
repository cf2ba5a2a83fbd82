import { create, type MessageInitShape } from '@bufbuild/protobuf';
import {
  ParallelTextSchema,
  SwitcherService,
  type ParallelText,
  type SwitchTestSetRequestSchema,
} from '@macaronic/contracts';
import { SET_NAMES, type SetName } from '@macaronic/report';
import { phraseTable } from './alignment.ts';
import { buildLexicons } from './lexicon.ts';
import type { System } from './system.ts';

export interface ScoredSet {
  readonly set: SetName;
  readonly text: ParallelText;
}

/** What `system` is scored on. The code-switched tests come from `maker`'s tables, so all systems get the same ones. */
export async function scoredSets(system: System, maker: System): Promise<ScoredSet[]> {
  const { valid, test } = system.corpus;
  const { a, b, share } = system.settings.codeSwitched;
  const sets: ScoredSet[] = [];
  if (valid) sets.push({ set: 'valid', text: valid });
  if (test) sets.push({ set: 'test', text: test });
  const text = test ?? valid;
  if (!text) return sets;

  const add = async (
    set: ScoredSet['set'],
    by: MessageInitShape<typeof SwitchTestSetRequestSchema>['by'],
  ): Promise<void> => {
    const request = { vocabulary: maker.vocabulary, text, by, share, seed: maker.settings.seed };
    const switched = await maker.run(`make ${SET_NAMES[set]}`, SwitcherService.method.switchTestSet, request);
    if (switched.share > 0)
      maker.runner.note(`In ${SET_NAMES[set]}, ${Math.round(100 * switched.share)}% of the words are switched.`);
    sets.push({ set, text: create(ParallelTextSchema, { source: switched.source, target: text.target }) });
  };
  if (a === true) await add('testA', { case: 'phrases', value: await phraseTable(maker) });
  else if (a) await add('testA', { case: 'dictionary', value: maker.runner.file(a) });
  if (b)
    await add('testB', {
      case: 'nearest',
      value: { lexicons: (await buildLexicons(maker)).map(({ lexicons }) => lexicons) },
    });
  return sets;
}
