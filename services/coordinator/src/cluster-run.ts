import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { timestampMs, timestampNow } from '@bufbuild/protobuf/wkt';
import {
  required,
  type Run,
  type RunEvent,
  type RunPlan,
  type RunResult,
  RunState,
  WatchResponseSchema,
  toFailure,
} from '@macaronic/contracts';
import { artifactsIn, withRepair } from '@macaronic/jobs';
import { type Cluster, QueueHost, subjects } from '@macaronic/jobs/cluster';
import type { PipelineOptions } from '@macaronic/pipeline';
import pRetry from 'p-retry';
import type { Logger } from 'pino';
import { RunFeed } from './run-feed.ts';
import { saveRun } from './run-records.ts';

export type Pipeline = (plan: RunPlan, options: PipelineOptions) => Promise<RunResult>;

export interface RunContext {
  readonly cluster: Cluster;
  readonly log: Logger;
  readonly pipeline: Pipeline;
}

/** One run. Resuming it is running it again, since its finished jobs return at once. */
export class ClusterRun {
  readonly feed: RunFeed;
  readonly #cancel = new AbortController();
  #ended = Promise.resolve();

  constructor(
    private readonly context: RunContext,
    public run: Run,
    private readonly plan: RunPlan,
    history: RunEvent[] = [],
  ) {
    this.feed = new RunFeed(history);
    if (run.state !== RunState.RUNNING) this.feed.end();
  }

  get submitted(): number {
    return timestampMs(required(this.run.submitTime, 'submit time'));
  }

  /** Resolves once the run is on record and its inputs are pinned. */
  async start(): Promise<void> {
    const { cluster, log } = this.context;
    const host = new QueueHost(cluster, this.run.id, this.submitted);
    await Promise.all(artifactsIn(this.plan).map((digest) => host.pins.artifact(digest)));
    await saveRun(cluster.store, this.run, this.plan, []);
    log.info({ run: this.run.id }, 'run started');
    this.#ended = this.#execute(host);
  }

  async cancel(): Promise<void> {
    this.#cancel.abort();
    await this.#ended;
  }

  async #execute(host: QueueHost): Promise<void> {
    const { cluster, log, pipeline } = this.context;
    const { signal } = this.#cancel;
    const onEvent = (event: RunEvent): void => {
      if (this.run.state !== RunState.RUNNING) return;
      this.feed.add(event);
      this.#publish({ case: 'event', value: event });
    };
    let salvaged: RunResult | undefined;
    const onFailure = (output: RunResult): void => {
      salvaged = output;
    };
    const attempt = (): Promise<RunResult> =>
      pipeline(this.plan, { host, store: cluster.store, signal, onEvent, onFailure });
    let ending: Partial<Run>;
    try {
      ending = {
        state: RunState.DONE,
        result: await withRepair(host, attempt),
      };
    } catch (error) {
      // The next coordinator finds the run unfinished, and resumes it.
      if (cluster.closing.aborted) return;
      ending = signal.aborted
        ? { state: RunState.CANCELLED }
        : { state: RunState.FAILED, failure: toFailure(error), result: salvaged };
    }

    const run = { ...this.run, ...ending, endTime: timestampNow() };
    const putOnRecord = async (): Promise<void> => {
      for (const digest of artifactsIn(run)) await host.pins.artifact(digest);
      await host.close();
      await saveRun(cluster.store, run, this.plan, this.feed.history);
    };
    await pRetry(putOnRecord, {
      forever: true,
      maxTimeout: 10_000,
      onFailedAttempt: ({ message }) => log.warn({ run: run.id, cause: message }, 'end of run not yet on record'),
    });
    this.run = run;
    this.feed.end();
    this.#publish({ case: 'ended', value: run });
    log.info({ run: run.id, state: RunState[run.state], cause: run.failure?.message }, 'run ended');
  }

  #publish(update: NonNullable<MessageInitShape<typeof WatchResponseSchema>['update']> & { case: string }): void {
    const subject = subjects.runEvent(this.run.id, update.case);
    this.context.cluster.publish(subject, WatchResponseSchema, create(WatchResponseSchema, { update }));
  }
}
