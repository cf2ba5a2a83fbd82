// Work that has no peer.
import { runRecipe } from './command.ts';
import { inSeconds, median, timed } from './race.ts';
import { pretrainingRecipe } from './scale/captions.ts';
import { measuredRun } from './scale/measured-run.ts';
import type { Benchmark } from './workspace.ts';

const CACHED_RUNS = 5;
/** They read one shard of examples. */
const STEPS = 512;

export const stages: Benchmark = async function* (workspace) {
  const recipe = await workspace.recipe('multi30k.yaml');
  const out = workspace.path('run');
  runRecipe(recipe, out);
  const times: number[] = [];
  while (times.length < CACHED_RUNS) times.push(await timed(() => runRecipe(recipe, out)));
  yield { work: 'A run whose every stage is remembered', ours: inSeconds(median(times)) };

  const costs = await measuredRun(pretrainingRecipe(workspace, STEPS), workspace.path('stages'));
  const [mapping, switching] = ['MapSpaces', 'MakeShard'].map((job) => costs.get(job)!.seconds);
  // The other training is one step of fine-tuning.
  const training = costs.get('Train')!.longestSeconds;
  yield { work: 'Mapping', ours: inSeconds(mapping) };
  yield {
    work: `Switching the text of ${STEPS} steps`,
    ours: `${inSeconds(switching)} of one core, ${(training / switching).toFixed(0)} times as fast as training on it`,
  };
};
