import type { Job } from '@macaronic/contracts';
import { jobVersion, stageName } from '../job-options.ts';

/** Outside `macaronic.>`: on these subjects, whether anyone listens is the answer. */
const PRESENCE = 'macaronic-presence';

export const subjects = {
  queue: (stage: string, key: string) => `macaronic.jobs.${stage}.${key}`,
  jobEvent: (stage: string, key: string, event: string) => `macaronic.events.job.${stage}.${key}.${event}`,
  runEvent: (run: string, event: string) => `macaronic.events.run.${run}.${event}`,
  /** Answered by everyone who waits for the key. */
  wanted: (key: string) => `${PRESENCE}.wanted.${key}`,
  /** Tells the key's worker to ask again whether it is wanted. */
  withdrawn: (key: string) => `${PRESENCE}.withdrawn.${key}`,
  /** Answered by every worker that has this version of the job. */
  workers: (job: Job) => `${PRESENCE}.workers.${stageName(job)}.${job.name}.${jobVersion(job)}`,
};
