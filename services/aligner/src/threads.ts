import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { entryBeside, startThread } from '@macaronic/processes';
import type { Pass } from './aligner-thread.ts';
import type { Model } from './expectation.ts';

const ENTRY = entryBeside(import.meta.url, 'aligner-thread');

/** These threads share one model. */
export class Threads implements AsyncDisposable {
  private readonly workers: Worker[];

  constructor(
    private readonly model: Model,
    count: number,
  ) {
    this.workers = Array.from({ length: count }, () => startThread(ENTRY, model));
  }

  /** Goes through every pair once. */
  async run(pass: Pass): Promise<void> {
    this.model.counts.fill(0);
    this.model.cursor[0] = 0;
    for (const worker of this.workers) worker.postMessage(pass);
    await Promise.all(this.workers.map((worker) => once(worker, 'message')));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
