import { setImmediate } from 'node:timers/promises';
import { cancelled } from '@macaronic/contracts';
import type { Steps } from '@macaronic/text';
import type { Size } from '../translator.ts';

/** This drives one translation of each size, a step at a time. A large one waits while a small one is under way. */
export class Scheduler {
  readonly #abandoned = new Set<Size>();
  #small: Promise<unknown> | undefined;

  run<Result>(size: Size, steps: Steps<Result>): Promise<Result> {
    this.#abandoned.delete(size);
    const result = this.#drive(size, steps);
    if (size === 'small') this.#small = result.catch(() => {}).then(() => (this.#small = undefined));
    return result;
  }

  /** Drops the translation of this size before its next step. */
  abandon(size: Size): void {
    this.#abandoned.add(size);
  }

  async #drive<Result>(size: Size, steps: Steps<Result>): Promise<Result> {
    for (;;) {
      if (size === 'large') await this.#small;
      if (this.#abandoned.has(size)) throw cancelled();
      const { done, value } = steps.next();
      if (done) return value;
      // A step blocks the thread, so messages are heard only here.
      await setImmediate();
    }
  }
}
