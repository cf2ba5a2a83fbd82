import { badInput, type Direction } from '@macaronic/contracts';
import { readBilingual } from '../bilingual.ts';
import { isUsfm } from '../formats/endings.ts';
import { findSides, roleOf } from '../languages/sides.ts';
import { readAligned, unequalFiles } from '../sentences.ts';
import { openFile } from '../files.ts';
import type { Part } from './file-names.ts';
import { looksAligned, measureText } from './measure-text.ts';
import { sideOfLabel } from './pair-files.ts';
import { inferLanguages, surveyFiles, type Hints, type SurveyedFile } from './survey-files.ts';

/** A data set is a bilingual file, a source file and its target file, or one monolingual file. */
export interface DataSet {
  readonly part: Part;
  readonly paths: readonly string[];
  /** Only monolingual text has a language. */
  readonly language?: string;
  /** A table with no header has its texts in these columns, unless they are simply the first two. */
  readonly columns?: readonly number[];
  /** The size is given in words, such as "1,000 pairs". */
  readonly size: string;
}

export interface DataPlan {
  readonly languages: Direction;
  readonly sets: readonly DataSet[];
  /** The notes say what was assumed, and what was left out. */
  readonly notes: readonly string[];
}

interface Planning {
  readonly languages: Direction;
  readonly encoding?: string;
  readonly notes: string[];
}

type SidedFile = SurveyedFile & { readonly side: number };

/** Settles what each file is for. It reads every file that it uses, so a fault shows now and not in the run. */
export async function planData(paths: readonly string[], hints: Hints): Promise<DataPlan> {
  const notes: string[] = [];
  const files = await surveyFiles(paths, hints, notes);
  const languages = hints.languages ?? inferLanguages(files, notes);
  const planning = { languages, encoding: hints.encoding, notes };
  const sets: DataSet[] = [];
  for (const file of files) if (file.labels) sets.push(...(await planBilingual(file, file.labels, planning)));
  for (const group of groupByStem(files, planning)) sets.push(...(await planGroup(group, planning)));

  const hasPairs = sets.some(({ part }) => part === 'parallel');
  const lacking = [languages.from, languages.to].filter((code) => !sets.some(({ language }) => language === code));
  if (!hasPairs && lacking.length > 0) {
    const used = sets
      .filter(({ part }) => part !== 'monolingual')
      .map(({ part, paths }) => `By its name, ${paths[0]} is ${part} data.`);
    const problem = `There is no ${lacking.join(' or ')} text to train on. Add pairs, or monolingual files.`;
    throw badInput([problem, ...used, ...notes].join('\n'));
  }
  if (!hasPairs) notes.push('There are no pairs to train on, so training will be unsupervised.');
  return { languages, sets, notes };
}

async function planBilingual(file: SurveyedFile, labels: readonly string[], planning: Planning): Promise<DataSet[]> {
  const { path, part, guessedColumns } = file;
  const { languages, encoding, notes } = planning;
  const places = findSides(labels, languages);
  if (places.includes(-1) && labels.length > 0) {
    notes.push(`Left out ${path}: it does not hold both ${languages.from} and ${languages.to}.`);
    return [];
  }
  let pairs = 0;
  let first: string | undefined;
  for await (const { source, skipped } of readBilingual(openFile(path), { name: path, languages, encoding })) {
    if (skipped) continue;
    pairs++;
    first ??= source.slice(0, 60);
  }
  if (pairs === 0) {
    notes.push(`Left out ${path}: it has no translated entry.`);
    return [];
  }
  if (places.every((place) => roleOf(labels[place]) >= 0)) {
    notes.push(
      `${path} does not name its languages. Assumed that ${JSON.stringify(first)} is ${languages.from}; ` +
        'if not, name them in the file.',
    );
  }
  const columns = guessedColumns?.join() === '1,2' ? undefined : guessedColumns;
  return [
    {
      part: part === 'valid' || part === 'test' ? part : 'parallel',
      paths: [path],
      columns,
      size: count(pairs, 'pair'),
    },
  ];
}

/** Groups the files whose paths differ only in the language. */
function groupByStem(files: readonly SurveyedFile[], { languages, notes }: Planning): SidedFile[][] {
  const { from, to } = languages;
  const texts = files.filter(({ labels }) => !labels);
  if (texts.length === 2 && texts.every(({ language }) => !language)) {
    notes.push(`Assumed from their order that ${texts[0].path} is ${from} and ${texts[1].path} is ${to}.`);
    return [texts.map((file, side) => ({ ...file, side }))];
  }
  const groups = new Map<string, SidedFile[]>();
  for (const file of texts) {
    const { path, language } = file;
    const side = language ? sideOfLabel(language.label, languages) : -1;
    if (language && side >= 0) groups.set(language.stem, [...(groups.get(language.stem) ?? []), { ...file, side }]);
    else if (language) notes.push(`Left out ${path}: "${language.label}" is neither ${from} nor ${to}.`);
    else
      notes.push(
        `Left out ${path}: its name does not tell its language. If it is text, end the name in .${from} or .${to}, ` +
          'or give --languages as the names spell them.',
      );
  }
  return [...groups.values()].map((group) => group.toSorted((a, b) => a.side - b.side));
}

async function planGroup(group: readonly SidedFile[], { languages, encoding, notes }: Planning): Promise<DataSet[]> {
  const paths = group.map(({ path }) => path);
  const names = paths.join(' and ');
  const { part } = group[0];
  const isScored = part === 'valid' || part === 'test';
  const isCouple = group.length === 2 && group[0].side !== group[1].side;
  if (isScored && !isCouple) {
    notes.push(`Left out ${names}: ${part} data needs one file in each language, with names that are otherwise alike.`);
    return [];
  }
  if (isCouple && part !== 'monolingual' && paths.every(isUsfm)) {
    const [source, target] = paths.map((name) => ({ name, bytes: openFile(name) }));
    let verses = 0;
    for await (const { skipped } of readAligned([source, target], encoding)) if (!skipped) verses++;
    return [{ part: part ?? 'parallel', paths, size: count(verses, 'verse') }];
  }
  const texts = [];
  for (const path of paths) texts.push(await measureText(path, encoding));
  const counts = texts.map(({ lines }) => lines);

  if (isCouple && part !== 'monolingual' && Math.max(...counts) > 0) {
    const aligned = looksAligned(texts[0], texts[1]);
    const equal = counts[0] === counts[1];
    if (!equal && (part || aligned)) throw unequalFiles(paths, counts);
    if (equal && (part || aligned !== false)) {
      if (aligned === false)
        notes.push(`Check that ${names} translate each other: their lines' lengths are unrelated.`);
      else if (!part) notes.push(`Assumed that ${names} translate each other, line by line.`);
      return [{ part: part ?? 'parallel', paths, size: count(counts[0], 'pair') }];
    }
    const evidence = equal ? "their lines' lengths are unrelated" : `they have ${counts.join(' and ')} lines`;
    notes.push(`Assumed that ${names} do not translate each other, since ${evidence}.`);
  } else if (!isCouple && part !== 'monolingual') {
    notes.push(`Took ${names} as monolingual text: no one file in the other language has a name like it.`);
  }
  return group.flatMap(({ path, side }, index): DataSet[] => {
    const language = side === 0 ? languages.from : languages.to;
    if (counts[index] > 0)
      return [{ part: 'monolingual', paths: [path], language, size: count(counts[index], 'line') }];
    notes.push(`Left out ${path}: it is empty.`);
    return [];
  });
}

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
