// This ends a child process once its parent has gone. It is a thread, since a job may block the main one for minutes.
import { rmSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

const POLL_MS = 200;

const { parent, scratch } = workerData as { parent: number; scratch?: string };

setInterval(() => {
  if (process.ppid === parent) return;
  try {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}, POLL_MS);
