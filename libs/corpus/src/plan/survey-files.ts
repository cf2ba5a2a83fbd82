import { dirname, resolve, sep } from 'node:path';
import { badInput, type Direction } from '@macaronic/contracts';
import { endingOf } from '../formats/endings.ts';
import { languageNamed, languagesNamed } from '../languages/labels.ts';
import { roleOf } from '../languages/sides.ts';
import { holdsPairs, surveyPairs } from '../survey.ts';
import { checkReadable, openFile } from '../files.ts';
import { pairInName, partInName, type NamedLanguage, type Part } from './file-names.ts';
import { findFiles } from './find-files.ts';
import { languageOfFile } from './one-language.ts';

export interface Hints {
  readonly languages?: Direction;
  readonly encoding?: string;
}

export interface SurveyedFile {
  readonly path: string;
  /** The part is known if the file's name tells it. */
  readonly part?: Part;
  /** A file that holds both languages calls them this. */
  readonly labels?: readonly string[];
  readonly guessedColumns?: readonly number[];
  /** A file that holds one has this, if it can be told. */
  readonly language?: NamedLanguage;
}

/** Looks at each file's name and start. `notes` gains a line for each that is no corpus. */
export async function surveyFiles(given: readonly string[], hints: Hints, notes: string[]): Promise<SurveyedFile[]> {
  const paths: string[] = [];
  for (const path of given) paths.push(...((await findFiles(path)) ?? [path]));
  const distinct = [...new Map(paths.map((path) => [resolve(path), path])).values()];
  const folders = distinct.map((path) => dirname(resolve(path)).split(sep));
  const shared = folders[0].findIndex((name, depth) => folders.some((other) => other[depth] !== name));
  const files: SurveyedFile[] = [];
  for (const [index, path] of distinct.entries()) {
    if (path === '-') throw badInput('A recipe cannot name standard input. Save the text in a file.');
    await checkReadable(path);
    const part = partInName(path, folders[index].slice(shared < 0 ? folders[0].length : shared));
    const open = (): AsyncIterable<Uint8Array> => openFile(path);
    if (part === 'dictionary' || endingOf(path) === '.tbx') {
      notes.push(`Left out ${path}: by its name it is a dictionary, which belongs under \`lexicon\`.`);
    } else if (await holdsPairs(open, path)) {
      files.push({ path, part, ...(await surveyPairs(open, { name: path, ...hints })) });
    } else {
      files.push({ path, part, language: await languageOfFile(path, hints.languages) });
    }
  }
  return files;
}

/** Gives the two languages of the files, in the order in which they name them. */
export function inferLanguages(files: readonly SurveyedFile[], notes: string[]): Direction {
  const stated = files.map(statedLanguages);
  const found = new Map<string, string>();
  // A file that names both is the best guide to the direction, and then a name such as news.de-en.de.
  const guide = stated.find((codes) => codes.length > 1) ?? files.map(({ path }) => pairInName(path)).find(Boolean);
  for (const code of [...(guide ?? []), ...stated.flat()]) {
    const language = languageNamed(code) ?? code;
    if (!found.has(language)) found.set(language, code);
  }
  if (found.size !== 2) {
    const seen =
      found.size === 0
        ? 'name no language'
        : `name ${found.size === 1 ? 'only ' : ''}${[...found.values()].join(', ')}`;
    throw badInput(`The files ${seen}, and a recipe needs two. Give them as --languages SOURCE,TARGET.`);
  }
  const [from, to] = found.values();
  notes.push(`Assumed that you translate from ${from} to ${to}. If not, say so with --languages ${to},${from}.`);
  return { from, to };
}

function statedLanguages({ path, labels, language }: SurveyedFile): string[] {
  if (!labels) {
    if (!language || roleOf(language.label) >= 0) return [];
    return [
      /^[a-z]{2,3}([_-]\w+)?$/.test(language.label)
        ? language.label
        : (languageNamed(language.label) ?? language.label),
    ];
  }
  // gettext does not name the language of its originals, which by custom is English.
  const named = languagesNamed(labels.map((label, place) => label || (place === 0 ? 'en' : '')));
  if (named.length > 1) return named;
  const codes = labels.filter((label) => /^[a-z]{2,3}$/.test(label) && label !== 'id' && roleOf(label) < 0);
  return codes.length === 2 ? codes : named.length > 0 ? named : (pairInName(path) ?? []);
}
