import { LexiconUnit, required, type MapperService, type MatchRelatedRequest_Side } from '@macaronic/contracts';
import { putLexicon, readLexicon } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { frequentWords } from '../frequent-words.ts';
import { findCounterparts, type Side } from './counterparts.ts';

/** Gives a lexicon from a related language's words to their counterparts in the source language. */
export const matchRelated: JobFunction<typeof MapperService.method.matchRelated> = async (request, context) => {
  const { store } = context;
  const open = async ({ text, lexicon }: MatchRelatedRequest_Side): Promise<Side> => ({
    words: await frequentWords(store, required(text, 'text'), request.maxWords),
    lexicon: await readLexicon(store, required(lexicon, 'lexicon')),
  });
  context.progress({ activity: 'counting words' });
  const related = await open(required(request.related, 'related language'));
  const source = await open(required(request.source, 'source language'));
  context.progress({ activity: 'comparing spellings' });
  return { forward: await putLexicon(store, findCounterparts(related, source)), unit: LexiconUnit.WORD };
};
