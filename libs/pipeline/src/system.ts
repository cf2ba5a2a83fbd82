import type { Corpus, Job, RequestInit, ResultOf, Vocabulary } from '@macaronic/contracts';
import type { Settings } from '@macaronic/recipe';
import type { Runner } from './runner.ts';

/** One system of a run, once its text has been read. */
export interface System {
  readonly name: string;
  readonly settings: Settings;
  readonly corpus: Corpus;
  readonly vocabulary: Vocabulary;
  readonly runner: Runner;
  /** Runs a job under a label that names the system. */
  readonly run: <J extends Job>(label: string, job: J, request: RequestInit<J>) => Promise<ResultOf<J>>;
}
