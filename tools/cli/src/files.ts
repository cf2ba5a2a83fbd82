import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { create } from '@bufbuild/protobuf';
import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, InputFileSchema, type InputFile } from '@macaronic/contracts';

/** The system's own words for a failed file operation, such as "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Refuses a path that is missing, unreadable or a folder. `role` says where the user named it. */
export async function checkReadable(path: string, role?: string): Promise<void> {
  const refuse = (reason: string): never => {
    throw badInput(`Cannot read ${path}${role ? ` (${role})` : ''}: ${reason}. Check the path.`);
  };
  await access(path, constants.R_OK).catch((error: unknown) => refuse(reasonOf(error)));
  if ((await stat(path)).isDirectory()) refuse('it is a folder');
}

/** Before the training, not after it. */
export async function checkWritable(out: string, option: string, inputs: readonly string[]): Promise<void> {
  const refuse = (reason: string): never => {
    throw badInput(`Cannot write ${out}: ${reason}. Choose another ${option}.`);
  };
  const [existing, ...texts] = await Promise.all([out, ...inputs].map((path) => stat(path).catch(() => undefined)));
  if (existing?.isDirectory()) refuse('it is a folder');
  if (existing && texts.some((text) => existing.dev === text?.dev && existing.ino === text.ino)) {
    refuse('it is the text to be read');
  }
  await access(existing ? out : `${dirname(out)}/`, constants.W_OK).catch((error: unknown) => refuse(reasonOf(error)));
}

/** The bytes of a file that the user named; `-` is standard input. */
export async function* openFile(path: string): AsyncIterable<Uint8Array> {
  if (path !== '-') await checkReadable(path);
  yield* (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Uint8Array>;
}

export async function importFile(store: ArtifactStore, path: string): Promise<InputFile> {
  return create(InputFileSchema, { name: path, content: await store.put(openFile(path)) });
}
