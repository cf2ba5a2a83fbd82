import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { create } from '@bufbuild/protobuf';
import type { FolderStore } from '@macaronic/artifacts';
import {
  type Job,
  type JobRecord,
  MacaronicError,
  type Progress,
  ProgressSchema,
  type RequestInit,
} from '@macaronic/contracts';
import { attempt } from '../attempt.ts';
import { type Call, callOf } from '../call.ts';
import { type ComputeOptions, ComputePool } from '../compute/pool.ts';
import type { JobOptions, JobOutcome, RepairableHost } from '../host.ts';
import { Pins } from '../pins.ts';
import { evict, outcomeOf, recall } from '../results.ts';
import { SharedWork } from '../shared-work.ts';
import { tryFileLease } from './file-lease.ts';

export interface LocalHostOptions extends ComputeOptions {
  readonly store: FolderStore;
  /** How many jobs compute at once. The default is one a core. */
  readonly slots?: number;
}

const POLL_MS = 200;

/** Runs jobs on this machine, in child processes. Other processes may use the same store meanwhile. */
export class LocalHost implements RepairableHost {
  readonly #store: FolderStore;
  readonly #pool: ComputePool;
  readonly #pins: Pins;
  readonly #work = new SharedWork<{ record: JobRecord; remembered: boolean }>();

  constructor(options: LocalHostOptions) {
    this.#store = options.store;
    this.#pool = new ComputePool(options, options.store.location, options.slots ?? availableParallelism());
    this.#pins = new Pins(options.store, randomUUID());
  }

  async run<J extends Job>(job: J, request: RequestInit<J>, options: JobOptions = {}): Promise<JobOutcome<J>> {
    try {
      const call = callOf(job, request);
      const { record, remembered } = await this.#work.join(call.key, options, async (signal, onProgress) => {
        await this.#pins.job(call.key);
        const known = await recall(this.#store, call.key);
        return { record: known ?? (await this.#compute(call, signal, onProgress)), remembered: known !== undefined };
      });
      return outcomeOf(job, call.key, record, remembered);
    } catch (error) {
      throw MacaronicError.from(error);
    }
  }

  evict(digest: string): Promise<void> {
    return evict(this.#store, digest);
  }

  async close(): Promise<void> {
    await this.#work.close();
    await this.#pool.close();
    await this.#pins.close();
  }

  async #compute(call: Call, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<JobRecord> {
    for (;;) {
      const lease = await tryFileLease(this.#store.location.folder, call.key);
      if (lease) {
        try {
          return await attempt(call, { store: this.#store, pool: this.#pool, lease, signal, onProgress });
        } catch (error) {
          if (!lease.lost.aborted) throw error;
        } finally {
          await lease.release();
        }
      }
      onProgress(create(ProgressSchema, { activity: 'waiting for another process that has this job' }));
      await sleep(POLL_MS, undefined, { signal });
    }
  }
}
