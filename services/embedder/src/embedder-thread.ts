// This is the entry of a thread that runs word2vec's kernel on each batch that it is told of.
import { parentPort, workerData } from 'node:worker_threads';

export interface ThreadData {
  readonly kernel: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The thread's own part of the memory starts at this address. */
  readonly workspace: number;
}

type Train = (workspace: number, seed: number, rate: number) => unknown;

const { kernel, memory, workspace } = workerData as ThreadData;
const train = new WebAssembly.Instance(kernel, { env: { memory } }).exports.train as Train;

parentPort?.on('message', ({ seed, rate }: { seed: number; rate: number }) => {
  parentPort?.postMessage(train(workspace, seed, rate));
});
