// Times a training step of the tiny model beside PyTorch's, in turns, on the same batches and cores.
import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { condaInstall, fastestPrecision, provideRuntime } from '@macaronic/setup';
import { multi30kWorkload } from './workload.ts';

const PYTORCH = 'pytorch-cpu=2.10';
const [BATCHES, ROUNDS] = [8, 7];
/** PyTorch is faster when freed tensors stay with the process, and are not mapped and faulted in anew each step. */
const KEEP_MEMORY = { MALLOC_MMAP_THRESHOLD_: String(2 ** 30), MALLOC_TRIM_THRESHOLD_: String(2 ** 32) };

interface Contestant {
  readonly name: string;
  /** Milliseconds a step, over the first `batches` batches. */
  time(batches: number): Promise<number>;
  stop(): void;
}

function enter(name: string, [program, ...args]: string[], environment: Record<string, string> = {}): Contestant {
  const child = spawn(program, args, { env: { ...process.env, ...environment }, stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const time = async (batches: number): Promise<number> => {
    child.stdin.write(`${batches}\n`);
    const answer = await answers.next();
    if (answer.done) throw new Error(`${name} stopped.`);
    return (1000 * Number(answer.value)) / batches;
  };
  return { name, time, stop: () => child.kill() };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (values: number[], digits: number): string =>
  `${median(values).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const data = process.env.MACARONIC_DATA;
if (!data) throw new Error('Set MACARONIC_DATA to a folder with multi30k/train.en.gz and multi30k/train.de.gz.');
const python = join(await condaInstall([PYTORCH], console.error), 'bin', 'python');
const runtime = await provideRuntime(console.error);
const folder = await mkdtemp(join(tmpdir(), 'macaronic-bench-'));
const workload = join(folder, 'workload.json');
const plainArrays = (_: string, value: unknown): unknown => (value instanceof Int32Array ? [...value] : value);
await writeFile(workload, JSON.stringify(await multi30kWorkload(data, BATCHES), plainArrays));

const precision = fastestPrecision();
const entered = [
  enter(
    `macaronic, ${precision}`,
    [process.execPath, '--import', 'tsx', beside('ours.ts'), workload, precision],
    runtime,
  ),
  ...['float32', 'bfloat16'].flatMap((type) => [
    enter(`PyTorch, ${type}`, [python, beside('pytorch.py'), workload, type]),
    enter(`PyTorch, ${type}, memory kept`, [python, beside('pytorch.py'), workload, type], KEEP_MEMORY),
  ]),
];
try {
  const contestants: Contestant[] = [];
  let floatStep = Infinity;
  for (const contestant of entered) {
    await contestant.time(1);
    // Emulated bfloat16 is so slow that whole rounds of it would take most of the benchmark's time.
    const step = await contestant.time(1);
    if (contestant === entered[1]) floatStep = step;
    if (step > 3 * floatStep) console.log(`${contestant.name}: ${step.toFixed(0)} ms for one step, so left out`);
    else contestants.push(contestant);
  }
  const times = contestants.map((): number[] => []);
  // Round 0 warms up: each shape compiles its kernels once.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, contestant] of contestants.entries()) {
      const step = await contestant.time(BATCHES);
      if (round > 0) times[index].push(step);
    }
  }
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores; ${PYTORCH}; medians of ${ROUNDS} rounds, and ranges`,
  );
  contestants.forEach(({ name }, index) => console.log(`${name}: ${spread(times[index], 0)} ms a step`));
  const [ours, ...peers] = times;
  const [best] = peers.toSorted((a, b) => median(a) - median(b));
  console.log(
    `Speed against PyTorch's best: ${spread(
      best.map((step, round) => step / ours[round]),
      2,
    )}`,
  );
} finally {
  for (const contestant of entered) contestant.stop();
  await rm(folder, { recursive: true });
}
