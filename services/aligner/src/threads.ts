import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expectation, type Model } from './expectation.ts';
import { hmmPosteriors, lexicalPosteriors } from './posteriors.ts';

// Source text rather than a file, since a bundle has no sibling files.
const THREAD = `import('node:worker_threads').then(({ parentPort, workerData: model }) => {
  const expectation = ${String(expectation)};
  const posteriors = { lexical: ${String(lexicalPosteriors)}, hmm: ${String(hmmPosteriors)} };
  parentPort.on('message', ({ kind, decide }) => parentPort.postMessage(expectation(model, posteriors[kind], decide)));
})`;

export interface Pass {
  readonly kind: 'lexical' | 'hmm';
  /** Choose links, rather than count them. */
  readonly decide: boolean;
}

/** Threads that share one model. */
export class Threads implements AsyncDisposable {
  private readonly workers: Worker[];

  constructor(
    private readonly model: Model,
    count: number,
  ) {
    this.workers = Array.from(
      { length: count },
      () => new Worker(THREAD, { eval: true, execArgv: [], workerData: model }),
    );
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
