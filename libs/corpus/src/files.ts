// The files on this machine that a user names.
import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { badInput, reasonOf } from '@macaronic/contracts';

/** Refuses a path that is missing, unreadable or a folder. `role` says where the user named it. */
export async function checkReadable(path: string, role?: string): Promise<void> {
  const refuse = (reason: string): never => {
    throw badInput(`Cannot read ${path}${role ? ` (${role})` : ''}: ${reason}. Check the path.`);
  };
  await access(path, constants.R_OK).catch((error: unknown) => refuse(reasonOf(error)));
  if ((await stat(path)).isDirectory()) refuse('it is a folder');
}

/** Yields the bytes of a file that the user named. `-` is standard input. */
export async function* openFile(path: string): AsyncIterable<Uint8Array> {
  if (path !== '-') await checkReadable(path);
  yield* (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Uint8Array>;
}
