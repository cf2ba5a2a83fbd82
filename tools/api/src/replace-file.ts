// A file that the user names for a result is replaced whole or not at all.
import { constants } from 'node:fs';
import { copyFile, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { MacaronicError } from '@macaronic/contracts';

/** Reads the file that a result will replace. It gives nothing if there is none, or if the path is a device or a pipe. */
export async function readReplaced(path: string): Promise<Uint8Array | undefined> {
  return (await stat(path).catch(() => undefined))?.isFile() ? readFile(path) : undefined;
}

/** Writes a file. The content that it had is lost only once all of the new content has been written. */
export async function replaceFile(
  named: string,
  content: Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const existing = await stat(named).catch(() => undefined);
  const path = existing?.isFile() ? await realpath(named) : named;
  const partial = existing && !existing.isFile() ? path : `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, content, { mode: existing?.mode, flush: partial !== path });
    if (partial !== path) await rename(partial, path);
  } catch (cause) {
    if (partial !== path) await rm(partial, { force: true });
    throw MacaronicError.from(cause, named);
  }
}

/** Keeps a numbered copy of a file that other `content` is about to replace, and gives the copy's path. */
export async function backUp(path: string, content: Uint8Array): Promise<string | undefined> {
  const replaced = await readReplaced(path);
  if (!replaced?.length || Buffer.compare(replaced, content) === 0) return undefined;
  for (let number = 1; ; number++) {
    try {
      await copyFile(path, `${path}.~${number}~`, constants.COPYFILE_EXCL);
      return `${path}.~${number}~`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
