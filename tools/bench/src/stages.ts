// Work that has no peer. The stages' times are from when the store's results were computed.
import { macaronic, runRecipe } from './command.ts';
import { inSeconds, median, timed } from './race.ts';
import type { Benchmark } from './workspace.ts';

const CACHED_RUNS = 5;

export const stages: Benchmark = async function* (workspace) {
  const [recipe, out] = [await workspace.recipe('multi30k.yaml'), workspace.path('run')];
  const results = runRecipe(recipe, out);
  const secondsOf = (labels: RegExp): number =>
    results.stages.filter(({ label }) => labels.test(label)).reduce((sum, { seconds }) => sum + seconds, 0);

  const times: number[] = [];
  while (times.length < CACHED_RUNS) times.push(await timed(() => runRecipe(recipe, out)));
  yield { work: 'A run whose every stage is remembered', ours: inSeconds(median(times)) };
  yield { work: 'Mapping', ours: inSeconds(secondsOf(/^map/)) };
  const [switching, training] = [secondsOf(/^switch/), secondsOf(/^pre-train/)];
  yield {
    work: "Switching pre-training's text",
    ours: `${inSeconds(switching)} of one core, ${(training / switching).toFixed(0)} times as fast as training on it`,
  };
  const pairs = ['de', 'en'].map((language) => workspace.path(`alignment/text.${language}.gz`));
  yield { work: 'Aligning 32,116 pairs', ours: inSeconds(await timed(() => macaronic('align', ...pairs))) };
};
