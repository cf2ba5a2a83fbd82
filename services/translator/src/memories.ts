import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { badInput, byLanguage, forwardOf, mainDirectionsOf, type ByLanguage, type Model } from '@macaronic/contracts';
import { openFile, readFinishedPairs } from '@macaronic/corpus';
import { decodeMemory, MODEL_EXTRAS } from '@macaronic/formats';
import { TranslationMemory } from '@macaronic/text';
import { findModelFolder } from './model-folder.ts';

/** These are the pairs of one file of a translation memory. */
export type MemoryPairs = readonly ByLanguage<string>[];

/** Reads the pairs of a user's files, folders and patterns. It gives one list for each file. */
export async function readMemoryFiles(paths: readonly string[], model: Model): Promise<MemoryPairs[]> {
  const languages = forwardOf(model.languages);
  const lists: MemoryPairs[] = [];
  for (const group of await readFinishedPairs(paths, { languages })) {
    const pairs: ByLanguage<string>[] = [];
    for await (const { source, target } of group) pairs.push(byLanguage(languages, source, target));
    lists.push(pairs);
  }
  if (paths.length > 0 && lists.every(({ length }) => length === 0)) {
    throw badInput(
      `The memory (${paths.join(', ')}) holds no finished translation of ${languages.from} and ${languages.to}.`,
    );
  }
  return lists;
}

/** Reads the pairs that a model keeps in its folder. */
export async function readModelMemory(folder: string, { languages }: Model): Promise<MemoryPairs> {
  const path = join(findModelFolder(folder), MODEL_EXTRAS.memory);
  const { from, to } = forwardOf(languages);
  return decodeMemory(await text(openFile(path)), path, [from, to]);
}

/** Makes a memory for each direction, under the language that it writes. An earlier list wins over a later one. */
export function memoriesOf(lists: readonly MemoryPairs[], model: Model): ByLanguage<TranslationMemory> {
  return Object.fromEntries(
    mainDirectionsOf(model).map(({ from, to }) => [
      to,
      new TranslationMemory(lists.map((pairs) => pairs.map((pair) => ({ source: pair[from], target: pair[to] })))),
    ]),
  );
}
