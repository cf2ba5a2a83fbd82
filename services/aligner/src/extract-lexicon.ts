import { badInput, LexiconUnit, type AlignerService } from '@macaronic/contracts';
import { putLexicon } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { readLinkedPairs } from './bitext.ts';
import { WordTranslations } from './word-translations.ts';

export const extractLexicon: JobFunction<typeof AlignerService.method.extractLexicon> = async (
  { alignment, top, omissions },
  context,
) => {
  if (top < 1) throw badInput('The request has no top.');
  const forward = new WordTranslations();
  const backward = new WordTranslations();
  let done = 0;
  for await (const [[source, target], links] of readLinkedPairs(context.store, alignment)) {
    forward.add(source, target, links);
    backward.add(
      target,
      source,
      links.map(([from, to]) => [to, from]),
    );
    context.progress({ activity: 'counting', done: ++done, total: alignment?.links?.sentences, unit: 'pairs' });
  }
  return {
    forward: await putLexicon(context.store, forward.lexicon(top, omissions)),
    backward: await putLexicon(context.store, backward.lexicon(top, omissions)),
    unit: LexiconUnit.WORD,
  };
};
