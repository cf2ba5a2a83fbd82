import { EventEmitter, once } from 'node:events';
import type { RunEvent } from '@macaronic/contracts';

/** A run's events, for watchers who may join at any time. Of progress, only the latest is kept. */
export class RunFeed {
  readonly #active = new Map<string, RunEvent>();
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #ended = false;

  /** `history` is every event but progress. */
  constructor(readonly history: RunEvent[]) {}

  get active(): RunEvent[] {
    return [...this.#active.values()];
  }

  add(event: RunEvent): void {
    if (event.event.case === 'progress') this.#active.set(event.label, event);
    else this.history.push(event);
    if (event.event.case === 'finished') this.#active.delete(event.label);
    this.#changes.emit('change');
  }

  end(): void {
    this.#ended = true;
    this.#active.clear();
    this.#changes.emit('change');
  }

  /** A slow watcher skips progress, and nothing else. */
  async *follow(signal: AbortSignal): AsyncGenerator<RunEvent> {
    const sent = new WeakSet<RunEvent>();
    let position = 0;
    for (;;) {
      while (position < this.history.length) yield this.history[position++];
      const fresh = this.active.filter((event) => !sent.has(event));
      for (const event of fresh) {
        sent.add(event);
        yield event;
      }
      if (fresh.length > 0) continue;
      if (this.#ended) return;
      await once(this.#changes, 'change', { signal });
    }
  }
}
