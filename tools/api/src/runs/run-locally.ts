import type { Preview, RunPlan } from '@macaronic/contracts';
import { withRepair, type JobHost } from '@macaronic/jobs';
import { dryRun, previewPipeline, runPipeline, type PipelineOptions } from '@macaronic/pipeline';
import { PRECISIONS } from '@macaronic/recipe';
import { fastestPrecision, planRuntime } from '@macaronic/setup';
import type { Caller } from '../caller.ts';
import { homeFolder, withLocalHost } from '../local/host.ts';
import { deliver } from './deliver.ts';
import { planRun, type LoadedRecipe } from './load-recipe.ts';

/** Runs a recipe on this machine, and writes its output folder to `out`. */
export function runLocally(loaded: LoadedRecipe, out: string, caller: Caller): Promise<void> {
  return withLocalPlan(loaded, caller, (plan, options) =>
    deliver(
      out,
      (artifact) => options.store.open(artifact),
      caller.onEvent,
      (listeners) => runPipeline(plan, { ...options, ...listeners }),
    ),
  );
}

/** Gives `count` examples of each of a recipe's objectives. */
export function previewLocally(loaded: LoadedRecipe, count: number, caller: Caller): Promise<Map<string, Preview>> {
  return withLocalPlan(loaded, caller, (plan, options) => previewPipeline(plan, count, options));
}

/** Says what a run would compute on this many `cores`. */
export function dryRunLocally(loaded: LoadedRecipe, cores: number, caller: Caller): ReturnType<typeof dryRun> {
  return withLocalPlan(loaded, caller, (plan, options) => dryRun(plan, options, cores));
}

/** Puts the recipe's files in the user's store, and hands `work` all that a pipeline needs on this machine. */
function withLocalPlan<T>(
  loaded: LoadedRecipe,
  caller: Caller,
  work: (plan: RunPlan, options: PipelineOptions & { host: JobHost }) => Promise<T>,
): Promise<T> {
  planRuntime();
  loaded.notes.forEach(caller.warn);
  return withLocalHost(homeFolder(), caller, ({ store, host }) =>
    withRepair(host, async () => {
      const plan = await planRun(loaded, (content) => store.put(content), PRECISIONS[fastestPrecision()]);
      return work(plan, { host, store, signal: caller.signal, onEvent: caller.onEvent });
    }),
  );
}
