// Wherever a user names a file, a folder or a pattern works too.
import { stat } from 'node:fs/promises';
import { isAbsolute, posix, resolve } from 'node:path';
import { badInput } from '@macaronic/contracts';
import { glob, isDynamicPattern } from 'tinyglobby';
import { peek } from '../bytes/peek.ts';
import { openFile } from '../files.ts';
import { isUsfm } from '../formats/endings.ts';
import { bookOf } from '../formats/usfm.ts';
import { theLimit } from '../limits.ts';
import { isDocumentation } from './file-names.ts';

const MAX_FILES = 10_000;
const BOOK_BYTES = 1024;

/**
 * Lists the files of a folder at any depth, or those that a pattern matches, in order and without hidden ones. Paths are
 * relative to `base`. It gives nothing for a path that is neither, which names one file.
 */
export async function findFiles(path: string, base = '.'): Promise<string[] | undefined> {
  const found = await stat(resolve(base, path)).catch(() => undefined);
  if (found ? !found.isDirectory() : !isDynamicPattern(path)) return undefined;
  const matched = found
    ? (await glob('**', { cwd: resolve(base, path) })).map((name) => posix.join(path, name))
    : await glob(path, { cwd: resolve(base), absolute: isAbsolute(path), expandDirectories: false });
  const files = matched.filter((name) => !isDocumentation(name)).sort();
  if (files.length === 0)
    throw badInput(`There is no file ${found ? 'in the folder' : 'that matches'} ${path}. Check the path.`);
  if (files.length > MAX_FILES)
    throw badInput(`${path} stands for more than ${theLimit(MAX_FILES, 'files')}. Join some of them.`);
  return files;
}

/** Gives each file of one language the file that translates it: the same book of a Bible, or else the one at its place. */
export async function coupleFiles(
  [sources, targets]: readonly (readonly string[])[],
  base: string,
): Promise<{ couples: string[][]; unpaired: string[] }> {
  const books = [sources, targets].map((paths) => paths.filter(isUsfm));
  if (books.some(({ length }) => length === 0)) {
    if (sources.length === targets.length)
      return { couples: sources.map((path, index) => [path, targets[index]]), unpaired: [] };
    throw badInput(
      `${sources[0]} is one of ${sources.length} files, but ${targets[0]} is one of ${targets.length}. ` +
        'Each file needs its translation, at the same place in the order of their names.',
    );
  }
  const codes = new Map<string, string | undefined>();
  for (const path of books.flat()) codes.set(path, await bookOfFile(resolve(base, path)));
  const couples = books[0].flatMap((source) => {
    const target = books[1].find((other) => codes.get(other) === codes.get(source));
    return target ? [[source, target]] : [];
  });
  return { couples, unpaired: books.flat().filter((path) => !couples.flat().includes(path)) };
}

async function bookOfFile(path: string): Promise<string | undefined> {
  const { bytes } = await peek(openFile(path), BOOK_BYTES);
  for await (const head of bytes)
    return bookOf(Buffer.from(head).toString('latin1', 0, BOOK_BYTES).replaceAll('\0', ''));
  return undefined;
}
