import { readFileSync } from 'node:fs';

const POLL_MS = 1000;
/** Linux counts processor time in hundredths of a second. An idle process's timers take fewer than this in a poll. */
const MIN_TICKS = 2;

/**
 * Calls `onStall` once a process that has work has neither spoken nor computed for `seconds`, as when it is stopped or
 * deadlocked. It counts its own polls and not the clock, so a machine that sleeps loses nothing.
 */
export function watchForStall(
  pid: number,
  seconds: number,
  state: () => { hasWork: boolean; messages: number },
  onStall: () => void,
): NodeJS.Timeout {
  let last = { ticks: 0, messages: 0 };
  let quietPolls = 0;
  return setInterval(() => {
    const { hasWork, messages } = state();
    const ticks = hasWork ? ticksOf(pid) : last.ticks;
    const advanced = messages > last.messages || ticks - last.ticks >= MIN_TICKS;
    last = { ticks, messages };
    quietPolls = hasWork && !advanced ? quietPolls + 1 : 0;
    if (quietPolls * POLL_MS >= seconds * 1000) onStall();
  }, POLL_MS).unref();
}

/** Gives the processor time of all of a process's threads, or 0 if it has just ended. */
function ticksOf(pid: number): number {
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').slice(11, 13);
    return Number(user) + Number(system);
  } catch {
    return 0;
  }
}
