import type { Store } from '@macaronic/artifacts';
import type { JobRecord, Progress } from '@macaronic/contracts';
import type { Call } from './call.ts';
import { advanceCheckpoint, dropCheckpoint, lastCheckpoint } from './checkpoints.ts';
import type { Compute } from './compute/pool.ts';
import type { Lease } from './lease.ts';
import { getCached, putCached } from './results.ts';

export interface Attempt {
  readonly store: Store;
  readonly compute: Compute;
  readonly lease: Lease;
  /** Any of them stops the job, as does losing the lease. */
  readonly signals: readonly AbortSignal[];
  readonly onStart?: () => void;
  /** This is called when the job shows that it resumes from checkpoints. */
  readonly onCheckpoints?: () => void;
  readonly onProgress: (progress: Progress) => void;
}

/** Computes a call and caches its result. Every host does this once it holds the key's lease. */
export async function attempt(
  call: Call,
  { store, compute, lease, signals, onStart, onProgress, onCheckpoints }: Attempt,
): Promise<JobRecord> {
  // The previous holder may have finished just before it let go.
  const finished = await getCached(store, call.key);
  if (finished) return finished;

  onStart?.();
  let checkpoints = false;
  const computed = await compute({
    signal: AbortSignal.any([...signals, lease.lost]),
    onProgress,
    lastCheckpoint: () => {
      checkpoints = true;
      onCheckpoints?.();
      return lastCheckpoint(store, call.key);
    },
    saveCheckpoint: async (digest) => {
      checkpoints = true;
      await lease.confirm();
      await advanceCheckpoint(store, call.key, digest);
    },
  });
  const record = await putCached(store, call, computed);
  if (checkpoints) await dropCheckpoint(store, call.key, record.made);
  return record;
}
