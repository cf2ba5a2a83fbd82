import { cancelled, type Progress } from '@macaronic/contracts';
import type { JobOptions } from './host.ts';

type Work<T> = (signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<T>;

interface Shared<T> {
  readonly done: Promise<T>;
  readonly stop: AbortController;
  readonly callers: Set<JobOptions>;
}

/** Does a key's work once for all who ask at the same time, and stops it when the last of them withdraws. */
export class SharedWork<T> {
  readonly #joinable = new Map<string, Shared<T>>();
  readonly #unsettled = new Set<Shared<T>>();
  #closed = false;

  async join(key: string, options: JobOptions, work: Work<T>): Promise<T> {
    if (this.#closed || options.signal?.aborted) throw cancelled();
    const shared = this.#joinable.get(key) ?? this.#start(key, work);
    const caller = { ...options };
    shared.callers.add(caller);
    let withdraw = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        withdraw = () => {
          shared.callers.delete(caller);
          if (shared.callers.size > 0) return reject(cancelled());
          // The last caller stays until the work has stopped, so that its checkpoint is safe.
          this.#forget(key, shared);
          shared.stop.abort();
        };
        options.signal?.addEventListener('abort', withdraw);
        shared.done.then(resolve, reject);
      });
    } finally {
      options.signal?.removeEventListener('abort', withdraw);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { stop } of this.#unsettled) stop.abort();
    await Promise.allSettled([...this.#unsettled].map(({ done }) => done));
  }

  #start(key: string, work: Work<T>): Shared<T> {
    const stop = new AbortController();
    const callers = new Set<JobOptions>();
    const done = work(stop.signal, (progress) => callers.forEach((caller) => caller.onProgress?.(progress)));
    const shared: Shared<T> = {
      stop,
      callers,
      done: done.finally(() => {
        this.#forget(key, shared);
        this.#unsettled.delete(shared);
      }),
    };
    this.#joinable.set(key, shared);
    this.#unsettled.add(shared);
    return shared;
  }

  #forget(key: string, shared: Shared<T>): void {
    if (this.#joinable.get(key) === shared) this.#joinable.delete(key);
  }
}
