import { cancelled } from '@macaronic/contracts';

/** Limits how much runs at once, in order of arrival. Unlike p-limit's, its queue can be left. */
export class Slots {
  #free: number;
  readonly #queue = new Set<() => void>();

  constructor(count: number) {
    this.#free = count;
  }

  async use<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (signal.aborted) throw cancelled();
    if (this.#free > 0) this.#free--;
    else await this.#wait(signal);
    try {
      return await work();
    } finally {
      const [next] = this.#queue;
      if (next) next();
      else this.#free++;
    }
  }

  #wait(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#queue.delete(leave);
        signal.removeEventListener('abort', leave);
        if (signal.aborted) reject(cancelled());
        else resolve();
      };
      this.#queue.add(leave);
      signal.addEventListener('abort', leave);
    });
  }
}
