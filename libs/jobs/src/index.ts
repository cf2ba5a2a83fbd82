export type { JobHost, JobOptions, JobOutcome } from './host.ts';
export { handle, type JobContext, type JobFunction, type JobHandler, type Stage } from './stage.ts';
export { jobVersion } from './job-options.ts';
