import { create } from '@bufbuild/protobuf';
import { type Progress, ProgressSchema } from '@macaronic/contracts';
import type { JobContext } from '../stage.ts';

const INTERVAL_MS = 100;

/** Passes on a few updates a second, every note and every change of activity. `flush` sends one that was held back. */
export function throttle(send: (progress: Progress) => void): { progress: JobContext['progress']; flush: () => void } {
  let held: Parameters<JobContext['progress']>[0] | undefined;
  let sent = { at: -Infinity, activity: '' };
  let timer: NodeJS.Timeout | undefined;

  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (!held) return;
    const progress = create(ProgressSchema, held);
    held = undefined;
    sent = { at: performance.now(), activity: progress.activity };
    send(progress);
  };
  const progress: JobContext['progress'] = (update) => {
    held = update;
    // The clock is read here because a busy job lets no timer fire.
    const isNews = update.note || (update.activity ?? '') !== sent.activity;
    if (isNews || performance.now() - sent.at >= INTERVAL_MS) flush();
    else timer ??= setTimeout(flush, INTERVAL_MS);
  };
  return { progress, flush };
}
