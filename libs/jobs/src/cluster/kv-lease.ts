import { randomUUID } from 'node:crypto';
import { MacaronicError } from '@macaronic/contracts';
import type { KV } from 'nats';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import type { Lease } from '../lease.ts';
import { isConflict } from './queue.ts';

export const RENEWALS_A_LEASE = 4;

/**
 * Takes a key's lease, unless another worker holds it. The entry names its holder, and expires unless renewed.
 * Every write is conditional on the holder's last one, so a worker that wakes too late changes nothing.
 */
export async function tryKvLease(bucket: KV, key: string, leaseMs: number): Promise<Lease | undefined> {
  const holder = randomUUID();
  let revision = 0;
  const write = async (value: string): Promise<boolean> => {
    try {
      revision = await bucket.put(key, value, { previousSeq: revision });
      return true;
    } catch (error) {
      if (isConflict(error)) return false;
      throw error;
    }
  };
  /** Writes over an entry that is not the one we knew of, if it holds `expected`. */
  const writeOver = async (expected: string, value: string): Promise<boolean> => {
    const entry = await bucket.get(key);
    if (entry?.string() !== expected) return false;
    revision = entry.revision;
    return write(value);
  };
  if (!(await write(holder)) && !(await writeOver('', holder))) return undefined;

  const lost = new AbortController();
  const inTurn = pLimit(1);
  const update = (value: string): Promise<void> =>
    inTurn(async () => {
      // An earlier write may have arrived though its answer did not.
      if (lost.signal.aborted || (await write(value)) || (await writeOver(holder, value))) return;
      lost.abort(new MacaronicError('cancelled', 'Another worker has taken this job over.'));
    });
  const renewal = setInterval(() => {
    if (inTurn.activeCount === 0) update(holder).catch(() => {});
  }, leaseMs / RENEWALS_A_LEASE);

  return {
    lost: lost.signal,
    confirm: async () => {
      await pRetry(() => update(holder), { retries: 1000, maxTimeout: 1000, maxRetryTime: leaseMs });
      lost.signal.throwIfAborted();
    },
    release: async () => {
      clearInterval(renewal);
      // A lease that cannot be released expires.
      await update('').catch(() => {});
    },
  };
}
