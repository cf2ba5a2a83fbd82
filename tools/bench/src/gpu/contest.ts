import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { perSecond, race, type Contestant } from '../race.ts';
import { spellWorkload, tokensOf, type Workload } from '../training/workload.ts';
import { Worker } from '../worker.ts';
import { PACKED, type Raced } from './contents.ts';
import type { Bench } from './part.ts';

const ROUNDS = 6;
/** A round passes over the batches this often, since a GPU's step takes only milliseconds. */
const PASSES = 10;
const PYTORCH_SETTINGS = ['bfloat16', 'bfloat16, graphs', 'bfloat16, compiled', 'bfloat16, compiled, graphs'];
const TRIAL_EXAMPLES = 4;

/** This races training steps against PyTorch on one device. Warming up can share the machine, and timing cannot. */
export class Contest implements Disposable {
  private readonly workers: Worker[] = [];
  private run?: () => Promise<string>;

  constructor(
    private readonly bench: Bench,
    private readonly preset: Raced,
  ) {}

  /** Has both sides compile their steps. A setting in which PyTorch fails is left out, and named in the result. */
  async warmUp(): Promise<void> {
    const { root, environment, python, isTrial, signal } = this.bench;
    const file = join(root, PACKED.workload(this.preset));
    const packed = JSON.parse(await readFile(file, 'utf8')) as Workload;
    const workload = isTrial ? shrunk(packed) : { ...packed, passes: PASSES };
    await writeFile(file, spellWorkload(workload));

    const oneGpu = { CUDA_VISIBLE_DEVICES: process.env.CUDA_VISIBLE_DEVICES?.split(',')[0] ?? '0' };
    const start = (command: string[], own = {}): Worker => {
      this.workers.push(new Worker(command, { ...own, ...oneGpu }, signal));
      return this.workers[this.workers.length - 1];
    };
    const ours = start([process.execPath, join(root, PACKED.ours), file, 'bfloat16'], environment);
    const peers: Contestant[] = [];
    const failed: string[] = [];
    const warmPeers = async (): Promise<void> => {
      let pytorch: Worker | undefined;
      for (const setting of isTrial ? ['float32'] : PYTORCH_SETTINGS) {
        pytorch ??= start([python, join(root, PACKED.pytorch), file, isTrial ? 'cpu' : 'cuda']);
        const worker = pytorch;
        if (Number.isFinite(await worker.time(setting).catch(() => NaN)))
          peers.push({ name: `PyTorch, ${setting}`, time: () => worker.time(setting) });
        else {
          failed.push(setting);
          // A failed capture can leave the process unable to use the GPU.
          pytorch = undefined;
        }
      }
    };
    await Promise.all([ours.time('steps'), warmPeers()]);

    const show = perSecond(tokensOf(workload), 'tokens');
    this.run = async () => {
      if (peers.length === 0)
        throw new Error(`We train ${show(await ours.time('steps'))}, but ${python} did not run PyTorch.`);
      const row = await race({
        work: this.preset,
        rounds: isTrial ? 2 : ROUNDS,
        ours: () => ours.time('steps'),
        peers,
        show,
      });
      const without = failed.length > 0 ? ` PyTorch failed with: ${failed.join('; ')}.` : '';
      return `${row.ours}, which is ${row.ratio} ${row.peer}.${without}`;
    };
  }

  time(): Promise<string> {
    return this.run!();
  }

  [Symbol.dispose](): void {
    for (const worker of this.workers) worker[Symbol.dispose]();
  }
}

function shrunk(workload: Workload): Workload {
  return {
    ...workload,
    sizes: { ...workload.sizes, encoderLayers: 1, decoderLayers: 1 },
    batchTokens: 256,
    batches: [workload.batches[0].slice(0, TRIAL_EXAMPLES)],
  };
}
