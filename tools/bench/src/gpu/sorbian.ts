import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { nameDevice } from '@macaronic/contracts';
import type { Results } from '@macaronic/report';
import { PACKED, SORBIAN_FILES } from './contents.ts';
import { runScript, type Bench } from './part.ts';

const TRIAL_LINES = { training: 300, scored: 8 };
const TRIAL_SETTINGS = [
  'model={ width: 32, feedForward: 32, heads: 2, encoderLayers: 1, decoderLayers: 1, positions: 63 }',
  'vocabulary.size=1000',
  'pretrain={ steps: 4, batchTokens: 256 }',
  'finetune={ steps: 4, batchTokens: 256, validateEvery: 4, translateEvery: 4 }',
];

/** Trains and scores the Sorbian recipe, as a user would. */
export async function sorbian(bench: Bench): Promise<string> {
  const { root, out, isTrial } = bench;
  if (isTrial) await shorten(root);
  const folder = join(root, 'sorbian');
  const settings = ['engine=xla', ...(isTrial ? TRIAL_SETTINGS : [])].flatMap((setting) => ['--set', setting]);
  const start = performance.now();
  await runScript(bench, 'sorbian', [PACKED.command, 'run', join(root, PACKED.recipe), '--out', folder, ...settings]);
  const seconds = Math.round((performance.now() - start) / 1000);

  await copyFile(join(folder, 'results.json'), join(out, 'sorbian.json'));
  const [{ valid, test, finetune }] = (JSON.parse(await readFile(join(folder, 'results.json'), 'utf8')) as Results)
    .systems;
  const scores = `${valid!.bleu.score.toFixed(1)} validation and ${test!.bleu.score.toFixed(1)} test BLEU`;
  return `${scores}, in ${seconds} s on ${nameDevice(finetune!.device!)}.`;
}

async function shorten(root: string): Promise<void> {
  for (const file of SORBIAN_FILES) {
    const lines = gunzipSync(await readFile(join(root, file)))
      .toString()
      .split('\n');
    const kept = lines.slice(0, /\/(val|test)\./.test(file) ? TRIAL_LINES.scored : TRIAL_LINES.training);
    await writeFile(join(root, file), gzipSync(kept.join('\n')));
  }
}
