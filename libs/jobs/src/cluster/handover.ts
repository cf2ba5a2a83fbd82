/**
 * This decides when a job leaves a worker that is told to stop. One that resumes from checkpoints leaves at once. Any
 * other would start over, so it has the grace period to finish.
 */
export class Handover implements Disposable {
  readonly #stop = new AbortController();
  /** This is aborted when the job is to leave. */
  readonly signal = this.#stop.signal;
  #resumes = false;
  #deadline: NodeJS.Timeout | undefined;

  constructor(
    private readonly draining: AbortSignal,
    private readonly graceMs: number,
  ) {
    draining.addEventListener('abort', this.#decide);
  }

  canResume(): void {
    this.#resumes = true;
    if (this.draining.aborted) this.#decide();
  }

  [Symbol.dispose](): void {
    this.draining.removeEventListener('abort', this.#decide);
    clearTimeout(this.#deadline);
  }

  readonly #decide = (): void => {
    if (this.#resumes) this.#stop.abort();
    else this.#deadline = setTimeout(() => this.#stop.abort(), this.graceMs);
  };
}
