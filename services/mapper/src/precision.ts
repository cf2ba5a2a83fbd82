import { foldWord, type DictionaryEntry } from '@macaronic/corpus';

const JUDGED_WORDS = 1000;

/**
 * Precision at 1 is hits / words. The words are the most frequent 1,000 that have a gold translation, other than
 * themselves, in the target vocabulary; any gold translation is a hit. Letter case is ignored.
 *
 * @param lexicon Sources in frequency order. A source's best translation is its heaviest, or else its first.
 */
export function countHits(
  lexicon: readonly DictionaryEntry[],
  gold: readonly DictionaryEntry[],
  targetVocabulary: readonly string[],
): { hits: number; words: number } {
  const known = new Set(targetVocabulary.map(foldWord));
  const answers = new Map<string, Set<string>>();
  for (const { source, target } of gold) {
    answers.set(foldWord(source), (answers.get(foldWord(source)) ?? new Set<string>()).add(foldWord(target)));
  }
  const best = new Map<string, DictionaryEntry>();
  for (const entry of lexicon) {
    if (entry.weight > (best.get(entry.source)?.weight ?? -Infinity)) best.set(entry.source, entry);
  }
  const judged = [...best.values()]
    .map(({ source, target }) => ({ source: foldWord(source), target: foldWord(target) }))
    .filter(({ source }) => [...(answers.get(source) ?? [])].some((answer) => answer !== source && known.has(answer)))
    .slice(0, JUDGED_WORDS);
  return { hits: judged.filter(({ source, target }) => answers.get(source)!.has(target)).length, words: judged.length };
}
