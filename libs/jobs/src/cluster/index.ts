export { Pins } from '../pins.ts';
export { clusterSettings, s3Settings } from './cluster-settings.ts';
export { Cluster } from './cluster.ts';
export { createLog, probes, toldToStop } from './process-life.ts';
export { QueueHost } from './queue-host.ts';
export { type Listening, runService, type StartService } from './service.ts';
export { stageService } from './stage-service.ts';
export { subjects } from './subjects.ts';
