// From raw text to raw text, beside `transformers` on our export of the same model.
import { fastestPrecision, PYTHON_PEERS } from '@macaronic/setup';
import { macaronic, runRecipe } from '../command.ts';
import { perSecond, race } from '../race.ts';
import { KEEP_MEMORY, Worker } from '../worker.ts';
import type { Benchmark } from '../workspace.ts';

const ROUNDS = 4;
const BATCH_SIZES = [64, 256];

export const decoding: Benchmark = async function* (workspace) {
  const model = workspace.path('run/model');
  const exported = workspace.path('exported');
  runRecipe(await workspace.recipe('multi30k.yaml'), workspace.path('run'));
  macaronic('export', model, '--to', 'de', '--out', exported);
  const lines = await workspace.lines('multi30k/val.en.gz');
  const text = await workspace.write('sources.txt', lines);
  using ours = await Worker.node(new URL('ours.ts', import.meta.url), [model, text]);
  using peer = await Worker.python(PYTHON_PEERS, new URL('peer.py', import.meta.url), [exported, text], KEEP_MEMORY);
  for (const beam of [1, 5]) {
    yield race({
      work: beam === 1 ? 'Greedy decoding' : `Decoding, beam ${beam}`,
      rounds: ROUNDS,
      ours: () => ours.time(`${beam}`),
      peers: [...new Set(['float32', fastestPrecision()])].flatMap((type) =>
        BATCH_SIZES.map((size) => ({
          name: `\`transformers\`, ${type}, batches of ${size}`,
          time: () => peer.time(`${beam} ${type} ${size}`),
        })),
      ),
      show: perSecond(lines.length, 'sentences'),
    });
  }
};
