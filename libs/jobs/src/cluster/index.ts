export { clusterSettings } from './cluster-settings.ts';
export { Cluster } from './cluster.ts';
export { QueueHost } from './queue-host.ts';
export { type Listening, runService, type StartService } from './service.ts';
export { stageService } from './stage-service.ts';
export { subjects } from './subjects.ts';
