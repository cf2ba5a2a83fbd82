import { Worker } from 'node:worker_threads';

const SCRIPT = `
  const { parent, scratch } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid === parent) return;
    try {
      require('node:fs').rmSync(scratch, { recursive: true, force: true });
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }, 200);
`;

/** Ends this process once its parent has gone. It takes a thread, since a job may block the main one for minutes. */
export function exitWithParent(parent: number, scratch: string): void {
  new Worker(SCRIPT, { eval: true, execArgv: [], workerData: { parent, scratch } });
}
