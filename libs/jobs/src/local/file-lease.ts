import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { MacaronicError } from '@macaronic/contracts';
import lockfile from 'proper-lockfile';
import type { Lease } from '../lease.ts';

const STALE_MS = 5000;
const RENEW_MS = 1000;

/** Takes a key's lease among the processes that share a store's folder, unless another holds it. */
export async function tryFileLease(storeFolder: string, key: string): Promise<Lease | undefined> {
  const folder = join(storeFolder, 'leases');
  await mkdir(folder, { recursive: true });
  const lost = new AbortController();
  try {
    const unlock = await lockfile.lock(join(folder, key), {
      realpath: false,
      stale: STALE_MS,
      update: RENEW_MS,
      onCompromised: () => lost.abort(new MacaronicError('cancelled', 'Another process has taken this job over.')),
    });
    return {
      lost: lost.signal,
      confirm: () => (lost.signal.aborted ? Promise.reject(lost.signal.reason as Error) : Promise.resolve()),
      release: () => (lost.signal.aborted ? Promise.resolve() : unlock()),
    };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
    throw error;
  }
}
