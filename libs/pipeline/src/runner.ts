import { setMaxListeners } from 'node:events';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import type { ArtifactStore } from '@macaronic/artifacts';
import {
  required,
  RunEventSchema,
  type InputFile,
  type Job,
  type Progress,
  type RequestInit,
  type ResultOf,
  type RunEvent,
  type RunPlan,
  type RunResult,
} from '@macaronic/contracts';
import type { JobHost } from '@macaronic/jobs';
import type { Loss } from '@macaronic/report';

const MAX_LOSSES = 1000;

export interface PipelineOptions {
  readonly host: Pick<JobHost, 'run' | 'recall'>;
  readonly store: ArtifactStore;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
  /** Gets what a run that fails has to show, before its error is thrown. */
  readonly onFailure?: (output: RunResult) => void;
}

/** What the steps of one run share: its files, its host, and a record of what was done and said. */
export class Runner implements Disposable {
  readonly store: ArtifactStore;
  readonly warnings: string[] = [];
  /** By job key, so that work which systems share counts, and shows, once. */
  readonly finished = new Map<string, { label: string; seconds: number }>();
  /** By label, for the trainings that are under way. */
  readonly losses = new Map<string, Loss[]>();
  private readonly said = new Set<string>();
  private readonly stopped = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    readonly plan: RunPlan,
    private readonly options: PipelineOptions,
  ) {
    this.store = options.store;
    this.signal = AbortSignal.any([this.stopped.signal, ...(options.signal ? [options.signal] : [])]);
    // Every waiting job listens, and there is one for each shard.
    setMaxListeners(0, this.signal);
  }

  file(path: string): InputFile {
    return required(
      this.plan.files.find(({ name }) => name === path),
      `file ${path}`,
    );
  }

  async run<J extends Job>(label: string, job: J, request: RequestInit<J>): Promise<ResultOf<J>> {
    let shown = false;
    const { key, result, remembered, seconds } = await this.options.host.run(job, request, {
      signal: this.signal,
      onProgress: (progress) => {
        shown = true;
        this.noteLoss(label, progress);
        this.emit(label, { case: 'progress', value: progress });
      },
    });
    this.losses.delete(label);
    if (shown || !this.finished.has(key)) this.emit(label, { case: 'finished', value: { remembered, seconds } });
    if (!this.finished.has(key)) this.finished.set(key, { label, seconds });
    return result;
  }

  note(text: string): void {
    if (this.isNew(text)) this.emit('', { case: 'note', value: text });
  }

  warn(...texts: string[]): void {
    for (const text of texts.filter((warning) => this.isNew(warning))) {
      this.warnings.push(text);
      this.emit('', { case: 'warning', value: text });
    }
  }

  /** Withdraws from the jobs that are still running, as after a failure. */
  [Symbol.dispose](): void {
    this.stopped.abort();
  }

  private noteLoss(label: string, { done: step, loss }: Progress): void {
    if (loss === undefined) return;
    const losses = this.losses.get(label) ?? [];
    losses.push({ step, loss });
    this.losses.set(label, losses.length > MAX_LOSSES ? losses.filter((_, index) => index % 2 === 0) : losses);
  }

  private isNew(text: string): boolean {
    return !this.said.has(text) && Boolean(this.said.add(text));
  }

  private emit(label: string, event: MessageInitShape<typeof RunEventSchema>['event']): void {
    if (!this.signal.aborted) this.options.onEvent?.(create(RunEventSchema, { label, event }));
  }
}
