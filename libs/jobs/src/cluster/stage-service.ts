import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import type { Job, RequestInit } from '@macaronic/contracts';
import { artifactsIn } from '../artifacts-in.ts';
import type { Cluster } from './cluster.ts';
import { QueueHost } from './queue-host.ts';
import type { StartService } from './service.ts';
import { Worker, type WorkerOptions } from './worker.ts';

/** Gives a stage as a service: a worker on its queue, and RPCs that each queue a job and follow it. */
export function stageService(options: WorkerOptions): StartService {
  return async (cluster, log) => {
    const worker = new Worker(cluster, log, options);
    await worker.start();
    const handlers = Object.fromEntries(
      options.jobs.map((job) => [
        job.localName,
        (request: RequestInit<Job>, signal: AbortSignal) => follow(cluster, job, request, signal),
      ]),
    );
    return { implementation: { service: options.jobs[0].parent, handlers }, drain: () => worker.drain() };
  };
}

function follow(cluster: Cluster, job: Job, request: RequestInit<Job>, signal: AbortSignal): AsyncIterable<object> {
  const responses = new PassThrough({ objectMode: true }).on('error', () => {});
  const host = new QueueHost(cluster, `rpc-${randomUUID()}`);
  const run = async (): Promise<unknown> => {
    await Promise.all(artifactsIn(request).map((digest) => host.pins.artifact(digest)));
    // A caller that reads slowly misses progress rather than fill our memory with it.
    const onProgress = (value: unknown): unknown =>
      responses.writableNeedDrain || responses.write({ event: { case: 'progress', value } });
    return (await host.run(job, request, { signal, onProgress })).result;
  };
  void run()
    .then(
      (value) => responses.end({ event: { case: 'result', value } }),
      (error: Error) => responses.destroy(error),
    )
    .then(() => host.close())
    // An open pin that cannot be removed lapses.
    .catch(() => {});
  return responses;
}
