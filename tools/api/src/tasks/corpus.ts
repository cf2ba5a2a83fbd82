import { badInput, type Direction } from '@macaronic/contracts';
import {
  checkReadable,
  holdsPairs,
  openFile,
  readAligned,
  readBilingual,
  sideOfFile,
  type Pair,
} from '@macaronic/corpus';
import { tidy } from '@macaronic/tokenizer';

/** Sorts files into groups, each of which is one bilingual file, or a source file and its target file. */
export async function groupFiles(paths: readonly string[], languages: Direction): Promise<string[][]> {
  const groups: string[][] = [];
  let waiting: string[] | undefined;
  for (const path of paths) {
    if (path !== '-') await checkReadable(path);
    if (await holdsPairs(() => openFile(path), path)) {
      groups.push([path]);
    } else if (!waiting) {
      waiting = [path];
      groups.push(waiting);
    } else {
      const first = await sideOfFile(waiting[0], languages);
      const second = await sideOfFile(path, languages);
      if (first >= 0 && first === second) {
        throw badInput(`${waiting[0]} and ${path} seem to be in one language. Put each file beside its translation.`);
      }
      waiting.splice(first === 1 || second === 0 ? 0 : 1, 0, path);
      waiting = undefined;
    }
  }
  if (!waiting) return groups;
  throw badInput(
    `${waiting[0]} is taken to hold one language, and no file follows with its translation. Add that file. ` +
      'If it holds both, give it the ending of its format, such as .tsv, .csv (save a spreadsheet so), .jsonl or .tmx.',
  );
}

/** Reads the pairs of one group of files as a run does, before it filters them. */
export async function* listPairs(
  files: readonly string[],
  languages: Direction,
  encoding?: string,
): AsyncIterable<Pair> {
  const [first, second] = files.map((name) => ({ name, bytes: openFile(name) }));
  const pairs = second
    ? readAligned([first, second], encoding)
    : readBilingual(first.bytes, { name: first.name, languages, encoding });
  for await (const { source, target, skipped } of pairs) yield { source: tidy(source), target: tidy(target), skipped };
}
