// These load NATS and the S3 client, so the command line imports them only when a command needs them.
export { cancelRun, collectClusterGarbage, listRuns } from './manage.ts';
export { runOnCluster, watchRun } from './run-on-cluster.ts';
export { runNamedService } from './run-service.ts';
export { serveFolders, serveRun, type ServeSettings } from './serve-model.ts';
export { up, type UpOptions } from './up.ts';
export { download, upload } from './coordinator-client.ts';
