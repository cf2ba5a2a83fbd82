import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Gives `folder` the contents of `next`, a file at a time, so that a program which runs from it never misses one. */
export async function moveInto(next: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const stale = new Set(await readdir(folder));
  for (const entry of await readdir(next, { withFileTypes: true })) {
    await (entry.isDirectory() ? moveInto : rename)(join(next, entry.name), join(folder, entry.name));
    stale.delete(entry.name);
  }
  for (const name of stale) await rm(join(folder, name), { recursive: true });
}
