// A contestant: for each number on standard input, it trains on that many batches and prints the seconds taken.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { create } from '@bufbuild/protobuf';
import { ArchitectureSchema } from '@macaronic/contracts';
import { NORM_LAYOUTS } from '@macaronic/formats';
import { claimLanes, type Precision } from '@macaronic/graph';
import { Random } from '@macaronic/random';
import { initialValues, Network, TrainingStep } from '@macaronic/transformer';
import type { Workload } from './workload.ts';

const [path, precision] = process.argv.slice(2);
const { sizes, vocabulary, dropout, labelSmoothing, batches } = JSON.parse(readFileSync(path, 'utf8')) as Workload;
const architecture = create(ArchitectureSchema, { ...sizes, norm: NORM_LAYOUTS[sizes.norm] });
const network = new Network({ architecture, vocabulary, languages: 2 }, precision as Precision);
// The whole softmax, as PyTorch computes it.
const step = new TrainingStep(network, {
  dropout,
  labelSmoothing,
  softmaxSamples: 0,
  accumulate: 1,
  lanes: claimLanes(),
});
const random = new Random(1);
network.parameters.write((name, shape) => initialValues(name, shape, random));
step.adam.reset();

let steps = 0;
for await (const count of createInterface(process.stdin)) {
  const start = performance.now();
  for (const batch of batches.slice(0, Number(count))) step.run([batch], ++steps, 0.001, random);
  console.log((performance.now() - start) / 1000);
}
