import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FolderStore } from '@macaronic/artifacts';
import type { Artifact } from '@macaronic/contracts';
import type { JobContext } from './stage.ts';

/**
 * A context for calling a stage's function directly, on a real store in a temporary folder.
 * To cancel a job or follow its progress, pass it `{ ...context, signal, progress }`.
 */
export async function createTestContext(): Promise<JobContext & AsyncDisposable> {
  const folder = await mkdtemp(join(tmpdir(), 'macaronic-test-'));
  const scratch = join(folder, 'scratch');
  await mkdir(scratch);
  let checkpoint: Artifact | undefined;
  return {
    store: new FolderStore(join(folder, 'store')),
    signal: new AbortController().signal,
    scratch,
    progress: () => {},
    lastCheckpoint: () => Promise.resolve(checkpoint),
    saveCheckpoint: (artifact) => {
      checkpoint = artifact;
      return Promise.resolve();
    },
    [Symbol.asyncDispose]: () => rm(folder, { recursive: true, force: true }),
  };
}
