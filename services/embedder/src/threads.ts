import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { compileKernel } from './kernel.ts';
import type { Layout } from './layout.ts';

// Source text rather than a file, since a bundle has no sibling files. `import()` works whichever kind of module it is.
const THREAD = `import('node:worker_threads').then(({ parentPort, workerData: { kernel, memory, workspace } }) => {
  const { train } = new WebAssembly.Instance(kernel, { env: { memory } }).exports;
  parentPort.on('message', ({ seed, rate }) => parentPort.postMessage(train(workspace, seed, rate)));
})`;

export interface Batch {
  /** In the kernel's form. */
  readonly rows: Int32Array;
  readonly seed: number;
  readonly rate: number;
}

/** Each thread takes the next batch when it is free, and updates the shared vectors without locks (Hogwild). */
export async function trainInThreads(
  memory: WebAssembly.Memory,
  layout: Layout,
  batches: AsyncGenerator<Batch>,
): Promise<void> {
  const kernel = await compileKernel(layout);
  const runThread = async (workspace: number): Promise<void> => {
    const worker = new Worker(THREAD, { eval: true, execArgv: [], workerData: { kernel, memory, workspace } });
    const inbox = new Int32Array(memory.buffer, workspace + layout.workspace.batch);
    try {
      // The next batch is made while this one trains.
      for (let next = await batches.next(); !next.done;) {
        const { rows, seed, rate } = next.value;
        inbox.set(rows);
        worker.postMessage({ seed, rate });
        [next] = await Promise.all([batches.next(), once(worker, 'message')]);
      }
    } finally {
      await worker.terminate();
    }
  };
  await Promise.all(layout.workspaces.map(runThread));
}
