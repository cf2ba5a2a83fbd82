import { TokenizerService, type ByLanguage, type Text, type Vocabulary } from '@macaronic/contracts';
import { toVocabularyRequest, type Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';

/** Learns one vocabulary of sub-words for all the languages. */
export function learnVocabulary(
  runner: SystemRunner,
  settings: Pick<Settings, 'languages' | 'lowercase' | 'replace' | 'vocabulary'>,
  texts: ByLanguage<Text>,
): Promise<Vocabulary> {
  const request = toVocabularyRequest(settings, texts);
  return runner.run('learn the vocabulary', TokenizerService.method.learnVocabulary, request);
}
