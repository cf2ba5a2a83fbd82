// Commands import this file only when they run, so that the others start without the cluster's libraries.
export * from '@macaronic/api/cluster';
