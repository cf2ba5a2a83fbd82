import { once } from 'node:events';
import { entryBeside, startThread } from '@macaronic/processes';
import type { ThreadData } from './embedder-thread.ts';
import { compileKernel } from './kernel.ts';
import type { Layout } from './layout.ts';

const ENTRY = entryBeside(import.meta.url, 'embedder-thread');

export interface Batch {
  /** The rows are in the form that the kernel reads. */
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
    const worker = startThread(ENTRY, { kernel, memory, workspace } satisfies ThreadData);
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
