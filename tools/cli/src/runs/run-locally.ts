import type { RunPlan } from '@macaronic/contracts';
import { withRepair } from '@macaronic/jobs';
import { PRECISIONS, runPipeline, type PipelineOptions } from '@macaronic/pipeline';
import { fastestPrecision, planRuntime } from '@macaronic/setup';
import { homeFolder, withLocalHost } from '../local.ts';
import { planRun, type LoadedRecipe } from './load-recipe.ts';
import { writeOutputFolder } from './output-folder.ts';
import { showEvent } from './show-event.ts';

/** Stores the recipe's files in the user's store, and hands `work` all that a pipeline needs on this machine. */
export function withLocalPlan<T>(
  loaded: LoadedRecipe,
  work: (plan: RunPlan, options: PipelineOptions) => Promise<T>,
): Promise<T> {
  planRuntime();
  return withLocalHost(homeFolder(), ({ store, host, signal }) =>
    withRepair(host, async () => {
      const plan = await planRun(loaded, (content) => store.put(content), PRECISIONS[fastestPrecision()]);
      return work(plan, { host, store, signal, onEvent: showEvent });
    }),
  );
}

export function runLocally(loaded: LoadedRecipe, out: string): Promise<void> {
  return withLocalPlan(loaded, async (plan, options) => {
    await writeOutputFolder(out, await runPipeline(plan, options), (artifact) => options.store.open(artifact));
  });
}
