import { access, constants, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { badInput, MacaronicError, required, type Artifact, type RunResult } from '@macaronic/contracts';
import { reasonOf } from '@macaronic/corpus';
import { RESULTS_FILE } from '@macaronic/pipeline';
import type { Results } from '@macaronic/report';

/** Finds out before the run, not after it, that the results cannot be written. It creates nothing. */
export async function checkOutputFolder(folder: string): Promise<void> {
  try {
    await access(`${folder}${sep}`, constants.W_OK);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return checkOutputFolder(dirname(resolve(folder)));
    throw badInput(`Cannot write to the folder ${folder}: ${reasonOf(error)}. Name another with --out.`, error);
  }
}

/** Each file is replaced whole or not at all, and other files in the folder are left alone. */
export async function writeOutputFolder(
  folder: string,
  { files }: RunResult,
  open: (artifact: Artifact) => AsyncIterable<Uint8Array>,
): Promise<void> {
  for (const file of files) {
    if (file.path.split('/').includes('..'))
      throw new MacaronicError('internal', `${file.path} leaves the output folder.`);
    const path = join(folder, file.path);
    const partial = `${path}.${process.pid}.partial`;
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(partial, open(required(file.content, 'content')));
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
  }
}

export async function readResults(folder: string): Promise<Results> {
  return JSON.parse(await readFile(join(folder, RESULTS_FILE), 'utf8')) as Results;
}
