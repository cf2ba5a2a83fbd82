// An entry is a file that a child process or a thread starts from. Each is an entry point of the build too.
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';

/** Finds the entry `name` beside a module. That is a .ts file in the source, and a .js file in the build. */
export function entryBeside(moduleUrl: string, name: string): string {
  return fileURLToPath(new URL(name + extname(moduleUrl), moduleUrl));
}

/** Starts a worker thread, which finds `data` in its `workerData`. */
export function startThread(entry: string, data: unknown): Worker {
  const script = entry.endsWith('.ts') ? new URL('typescript-thread.mjs', import.meta.url) : entry;
  return new Worker(script, { argv: [entry], execArgv: [], workerData: data });
}
