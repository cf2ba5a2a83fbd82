import type { Store } from '@macaronic/artifacts';
import { type Job, type JobRecord, MacaronicError, type RequestInit } from '@macaronic/contracts';
import { type Call, callOf } from './call.ts';
import type { JobOptions, JobOutcome, RepairableHost } from './host.ts';
import type { Pins } from './pins.ts';
import { evict, outcomeOf, getCached } from './results.ts';
import { SharedWork } from './shared-work.ts';

/** All hosts extend this, to pin a job and to answer from the store when they can. */
export abstract class CachingHost implements RepairableHost {
  readonly #work = new SharedWork<{ record: JobRecord; remembered: boolean }>();

  constructor(
    private readonly store: Store,
    readonly pins: Pins,
  ) {}

  /** Brings about a result that the store lacks. */
  protected abstract obtain(call: Call, options: Required<JobOptions>): Promise<JobRecord>;

  async run<J extends Job>(job: J, request: RequestInit<J>, options: JobOptions = {}): Promise<JobOutcome<J>> {
    try {
      const call = callOf(job, request);
      const { record, remembered } = await this.#work.join(call.key, options, async (signal, onProgress) => {
        await this.pins.job(call.key);
        const known = await getCached(this.store, call.key);
        return { record: known ?? (await this.obtain(call, { signal, onProgress })), remembered: known !== undefined };
      });
      return outcomeOf(job, call.key, record, remembered);
    } catch (error) {
      throw MacaronicError.from(error);
    }
  }

  async getCached<J extends Job>(job: J, request: RequestInit<J>): Promise<JobOutcome<J> | undefined> {
    const { key } = callOf(job, request);
    const record = await getCached(this.store, key);
    return record && outcomeOf(job, key, record, true);
  }

  evict(digest: string): Promise<void> {
    return evict(this.store, digest);
  }

  async close(): Promise<void> {
    await this.#work.close();
    await this.pins.close();
  }
}
