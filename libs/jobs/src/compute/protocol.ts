import type { StoreLocation } from '@macaronic/artifacts';
import type { Failure, Progress } from '@macaronic/contracts';

export interface Computed {
  /** The job's response message, holding its result. */
  readonly response: Uint8Array;
  /** The digests of what the job stored, checkpoints aside. */
  readonly made: string[];
  readonly seconds: number;
}

export interface Start {
  readonly type: 'start';
  readonly job: string;
  readonly request: Uint8Array;
  readonly store: StoreLocation;
}

/** Checkpoint pointers go through the host, which holds the lease. */
export type Question =
  { readonly type: 'last-checkpoint' } | { readonly type: 'save-checkpoint'; readonly digest: string };

export interface Answer {
  readonly type: 'answer';
  readonly digest?: string | undefined;
  readonly failure?: Failure;
}

/** A compute process has one job, and one unanswered question, at a time. */
export type ToChild = Start | Answer | { readonly type: 'abort' };

export type FromChild =
  | Question
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'done'; readonly computed: Computed }
  | { readonly type: 'failed'; readonly failure: Failure; readonly stack: string | undefined };
