import type { Job, Progress, RequestInit, ResultOf } from '@macaronic/contracts';

export interface JobOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface JobOutcome<J extends Job> {
  readonly key: string;
  readonly result: ResultOf<J>;
  /** The result was already in the store, so nothing was computed for this call. */
  readonly remembered: boolean;
  /** This says how long the computing took, whenever it was done. */
  readonly seconds: number;
}

/** A host is where jobs run: on this machine, or on a cluster. */
export interface JobHost {
  run<J extends Job>(job: J, request: RequestInit<J>, options?: JobOptions): Promise<JobOutcome<J>>;
  /** Gives the stored outcome of a job, if there is one. It computes nothing. */
  getCached<J extends Job>(job: J, request: RequestInit<J>): Promise<JobOutcome<J> | undefined>;
  /** Stops what is running and frees the host's processes and connections. */
  close(): Promise<void>;
}

export interface RepairableHost extends JobHost {
  /** Forgets the results that made a missing or damaged artifact, so that they are computed again. */
  evict(digest: string): Promise<void>;
}
