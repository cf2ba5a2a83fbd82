import { setTimeout } from 'node:timers/promises';

/** This is enough lines to batch by length, and few enough for output to follow input closely. */
const WINDOW_LINES = 512;
const WINDOW_CHARACTERS = 2 ** 17;

/**
 * Groups lines, reading no further ahead than one group. With `patienceMs`, a group is closed that long after its first
 * line, so that someone who types, or a program that awaits each answer, gets one. Lines before a fault are still given.
 */
export async function* windowsOf(lines: AsyncIterable<string>, patienceMs?: number): AsyncIterable<string[]> {
  const iterator = lines[Symbol.asyncIterator]();
  let pending = iterator.next();
  for (let first = await pending; !first.done; first = await pending) {
    const window: string[] = [];
    const deadline = patienceMs === undefined ? [] : [setTimeout(patienceMs, undefined)];
    let characters = 0;
    for (let next: IteratorResult<string> | undefined = first; next && !next.done;) {
      window.push(next.value);
      characters += next.value.length;
      pending = iterator.next();
      // A fault is thrown by the outer loop, after this window.
      const settled = pending.catch(() => undefined);
      if (window.length === WINDOW_LINES || characters >= WINDOW_CHARACTERS) break;
      next = await Promise.race([settled, ...deadline]);
    }
    yield window;
  }
}
