import { badInput, LexiconUnit, required, type Artifact, type MapperService } from '@macaronic/contracts';
import { putLexicon, readLexicon } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { frequentWords } from '../frequent-words.ts';
import { guessTranslations } from './guess-translations.ts';

/** Gives lexicons of the words that the request's lexicons lack, with translations guessed from their spelling. */
export const extendLexicon: JobFunction<typeof MapperService.method.extendLexicon> = async (request, context) => {
  const { store } = context;
  const known = required(request.lexicons, 'lexicons');
  if (known.unit !== LexiconUnit.WORD) throw badInput('Only lexicons of words can be extended by spelling.');
  context.progress({ activity: 'counting words' });
  const source = await frequentWords(store, required(request.sourceText, 'source text'), request.maxWords);
  const target = await frequentWords(store, required(request.targetText, 'target text'), request.maxWords);
  context.progress({ activity: 'comparing spellings' });
  const extend = async (lexicon: Artifact | undefined, from: typeof source, to: typeof source): Promise<Artifact> =>
    putLexicon(store, guessTranslations(await readLexicon(store, required(lexicon, 'lexicon')), from, to));
  return {
    forward: await extend(known.forward, source, target),
    backward: await extend(known.backward, target, source),
    unit: LexiconUnit.WORD,
  };
};
