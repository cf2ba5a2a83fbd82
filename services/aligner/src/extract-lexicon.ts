import { badInput, LexiconUnit, type AlignerService } from '@macaronic/contracts';
import { putLexicon } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { readLinkedPairs } from './bitext.ts';
import { extentsOf } from './phrases.ts';
import { WordIds } from './word-ids.ts';
import { WordList } from './word-list.ts';
import { WordTranslations } from './word-translations.ts';

export const extractLexicon: JobFunction<typeof AlignerService.method.extractLexicon> = async (
  { alignment, top, omissions },
  context,
) => {
  if (top < 1) throw badInput('The request has no top.');
  const ids = new WordIds();
  const lists = [new WordList(ids), new WordList(ids)];
  const [forward, backward] = lists.map((words) => new WordTranslations(words));
  const readers = lists.map(({ read }) => read);
  let done = 0;
  for await (const [pair, links] of readLinkedPairs(context.store, alignment, readers)) {
    const [source, target] = pair.map((words, side) => ({ words, ...extentsOf(links, side, words.length) }));
    forward.add(source, target);
    backward.add(target, source);
    context.progress({ activity: 'counting', done: ++done, total: alignment?.links?.sentences, unit: 'pairs' });
  }
  return {
    forward: await putLexicon(context.store, forward.lexicon(top, omissions)),
    backward: await putLexicon(context.store, backward.lexicon(top, omissions)),
    unit: LexiconUnit.WORD,
  };
};
