import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKED } from './contents.ts';
import { runScript, type Bench } from './part.ts';
import type { Sample } from './sample.ts';

/** The reference is in float32. bfloat16 keeps 8 bits, so it is only near that, and near ties fall otherwise. */
const LIMITS = {
  float32: { gradients: 1e-4, losses: 1e-4, agreeing: 0.99 },
  bfloat16: { gradients: 0.1, losses: 0.01, agreeing: 0.7 },
};

/** Compares this machine's engine with what TensorFlow computed on a processor when the folder was packed. */
export async function check(bench: Bench, precision: keyof typeof LIMITS): Promise<string> {
  const expected = JSON.parse(await readFile(join(bench.root, PACKED.reference), 'utf8')) as Sample;
  const actual = JSON.parse(await runScript(bench, `check-${precision}`, [PACKED.sample, precision])) as Sample;
  const gradients = relativeError(actual.gradients, expected.gradients);
  const losses = relativeError(actual.losses, expected.losses);
  const lines = expected.translations.length;
  const same = expected.translations.filter((line, at) => line === actual.translations[at]).length;
  const found =
    `The gradients are off by ${gradients.toExponential(1)}, and the losses of ${expected.losses.length} steps by ` +
    `${losses.toExponential(1)}. ${same} of ${lines} translations are the same.`;
  const limits = LIMITS[precision];
  if (gradients <= limits.gradients && losses <= limits.losses && same / lines >= limits.agreeing) return found;
  throw new Error(found);
}

function relativeError(actual: number[], expected: number[]): number {
  const norm = (values: number[]): number => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0));
  return norm(expected.map((value, at) => value - actual[at])) / norm(expected);
}
