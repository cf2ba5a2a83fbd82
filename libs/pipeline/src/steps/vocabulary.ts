import { TokenizerService, type Vocabulary } from '@macaronic/contracts';
import { toVocabularyRequest, type Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import type { Corpus } from './corpus.ts';

/** Learns one vocabulary of sub-words for all the languages. */
export function learnVocabulary(
  runner: SystemRunner,
  settings: Pick<Settings, 'languages' | 'lowercase' | 'replace' | 'vocabulary' | 'textVersion'>,
  { monolingual, conventions }: Corpus,
): Promise<Vocabulary> {
  const request = toVocabularyRequest(settings, monolingual, conventions);
  return runner.run('learn the vocabulary', TokenizerService.method.learnVocabulary, request);
}
