import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FolderStore } from '@macaronic/artifacts';
import type { Job, RequestInit, ResultOf } from '@macaronic/contracts';
import { LocalHost } from '@macaronic/jobs';
import { cacheFolder, provideRuntime, type Say } from '@macaronic/setup';
import { display } from './progress.ts';

/** The build puts every module in one folder, with compute.js. */
export const COMPUTE_ENTRY = fileURLToPath(new URL('compute.js', import.meta.url));

export function homeFolder(): string {
  return resolve(process.env.MACARONIC_HOME || cacheFolder('home'));
}

export interface Local {
  readonly store: FolderStore;
  readonly host: LocalHost;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Runs one job and shows its progress under `label`. */
  readonly run: <J extends Job>(label: string, job: J, request: RequestInit<J>) => Promise<ResultOf<J>>;
}

/** Computes on this machine, with the store in `folder`. It leaves the terminal and the process's signals alone. */
export async function withQuietHost<T>(
  folder: string,
  say: Say | undefined,
  work: (local: Pick<Local, 'store' | 'host'>) => Promise<T>,
): Promise<T> {
  const store = new FolderStore(folder);
  const host = new LocalHost({ store, computeEntry: COMPUTE_ENTRY, deviceEnvironment: () => provideRuntime(say) });
  try {
    return await work({ store, host });
  } finally {
    await host.close();
  }
}

/** Like `withQuietHost`, for a command: it shows progress, and stops on Ctrl-C. */
export async function withLocalHost<T>(folder: string, work: (local: Local) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = (): void => controller.abort();
  process.once('SIGINT', abort).once('SIGTERM', abort);
  try {
    return await withQuietHost(folder, display.say, ({ store, host }) => {
      const run: Local['run'] = async (label, job, request) => {
        const outcome = await host.run(job, request, { signal, onProgress: (update) => display.update(label, update) });
        display.finish(label, outcome);
        return outcome.result;
      };
      return work({ store, host, signal, run });
    });
  } finally {
    process.off('SIGINT', abort).off('SIGTERM', abort);
    display.clear();
  }
}

/** For a command whose results need not be remembered: its store is removed afterwards. */
export async function withScratchHost<T>(work: (local: Local) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'macaronic-'));
  try {
    return await withLocalHost(folder, work);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
