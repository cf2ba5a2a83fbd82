import { hostname } from 'node:os';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { JobEventSchema, type QueuedJob } from '@macaronic/contracts';
import type { Logger } from 'pino';
import { Counter, Gauge, Histogram } from 'prom-client';
import type { Cluster } from './cluster.ts';
import { subjects } from './subjects.ts';

export type Report = (event: NonNullable<MessageInitShape<typeof JobEventSchema>['event']> & { case: string }) => void;

const WORKER = `${hostname()}:${process.pid}`;

const events = new Counter({
  name: 'macaronic_job_events_total',
  help: 'Jobs that started, were retried, stopped, finished or failed.',
  labelNames: ['rpc', 'event'],
});
const seconds = new Histogram({
  name: 'macaronic_job_seconds',
  help: 'How long finished jobs computed.',
  labelNames: ['rpc'],
  buckets: [0.1, 1, 10, 60, 600, 3600, 21_600, 86_400],
});
export const jobsRunning = new Gauge({ name: 'macaronic_jobs_running', help: 'Jobs that this worker is computing.' });

/** Tells of one job in all three ways: as a NATS event, in the log and in the metrics. */
export function reporter(cluster: Cluster, log: Logger, stage: string, { key, job, run }: QueuedJob): Report {
  return (event) => {
    const message = create(JobEventSchema, { key, job, run, worker: WORKER, event });
    cluster.publish(subjects.jobEvent(stage, key, event.case), JobEventSchema, message);
    if (event.case === 'progress') return;
    const level = event.case === 'failed' || event.case === 'retrying' ? 'warn' : 'info';
    log[level]({ run, job, key, ...event.value, $typeName: undefined }, `job ${event.case}`);
    events.inc({ rpc: job, event: event.case });
    if (event.case === 'done') seconds.observe({ rpc: job }, event.value.seconds ?? 0);
  };
}
