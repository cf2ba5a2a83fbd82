import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, LexiconUnit, required, type Dictionary, type MapperService } from '@macaronic/contracts';
import { putLexicon } from '@macaronic/formats';
import { readDictionary, readingOf, type DictionaryEntry } from '@macaronic/corpus';
import type { JobFunction } from '@macaronic/jobs';
import { lexiconOf } from './word-lexicon.ts';

export const importDictionary: JobFunction<typeof MapperService.method.importDictionary> = async (
  { dictionary, top },
  { store },
) => {
  const { name, entries } = await openDictionary(store, dictionary);
  const negative = entries.find(({ weight }) => weight < 0);
  if (negative) {
    throw badInput(
      `${name} gives "${negative.source}" the weight ${negative.weight}. Give counts or probabilities, not logarithms.`,
    );
  }
  const reversed = entries.map(({ source, target, weight }) => ({ source: target, target: source, weight }));
  return {
    forward: await putLexicon(store, lexiconOf(entries, top)),
    backward: await putLexicon(store, lexiconOf(reversed, top)),
    unit: LexiconUnit.WORD,
  };
};

export async function openDictionary(
  store: ArtifactStore,
  dictionary: Dictionary | undefined,
): Promise<{ name: string; entries: DictionaryEntry[] }> {
  const { file, languages, encoding } = required(dictionary, 'dictionary');
  const given = required(file, 'dictionary file');
  const { name, content } = given;
  const options = { ...readingOf(given), languages, encoding };
  return { name, entries: await readDictionary(store.open(required(content, 'content')), name, options) };
}
