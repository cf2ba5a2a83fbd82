// This is the entry of a thread that takes its share of each pass over the pairs.
import { parentPort, workerData } from 'node:worker_threads';
import { expectation, type Model } from './expectation.ts';
import { hmmPosteriors, lexicalPosteriors } from './posteriors.ts';

const POSTERIORS = { lexical: lexicalPosteriors, hmm: hmmPosteriors };

/** A pass goes through every pair once, by IBM model 1 or by the HMM. */
export interface Pass {
  readonly kind: keyof typeof POSTERIORS;
  /** The last pass chooses links, where the others count them. */
  readonly decide: boolean;
}

parentPort?.on('message', ({ kind, decide }: Pass) => {
  expectation(workerData as Model, POSTERIORS[kind], decide);
  parentPort?.postMessage('done');
});
