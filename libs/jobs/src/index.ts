export { artifactsIn } from './artifacts-in.ts';
export { serveCompute } from './compute/serve.ts';
export { type Collected, collectGarbage, DEFAULT_KEEP_DAYS } from './gc.ts';
export type { JobHost, JobOptions, JobOutcome, RepairableHost } from './host.ts';
export { jobVersion } from './job-options.ts';
export { LocalHost, type LocalHostOptions } from './local/local-host.ts';
export { withRepair } from './repair.ts';
export { handle, type JobContext, type JobFunction, type JobHandler, type Stage } from './stage.ts';
export { DEFAULT_STALL_SECONDS } from './compute/pool.ts';
