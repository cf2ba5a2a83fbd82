import type { RunPlan } from '@macaronic/contracts';
import { withRepair } from '@macaronic/jobs';
import { PRECISIONS } from '@macaronic/recipe';
import { runPipeline, type PipelineOptions } from '@macaronic/pipeline';
import { fastestPrecision, planRuntime, type Say } from '@macaronic/setup';
import { homeFolder, type Local, withLocalHost, withQuietHost } from '../local.ts';
import { deliver } from './deliver.ts';
import { planRun, type LoadedRecipe } from './load-recipe.ts';
import { showEvent } from './show-event.ts';

/** A program that follows a run, and may stop it, in place of the terminal. */
export interface Audience extends Pick<PipelineOptions, 'signal' | 'onEvent'> {
  readonly say?: Say;
}

/** Stores the recipe's files in the user's store, and hands `work` all that a pipeline needs on this machine. */
export function withLocalPlan<T>(
  loaded: LoadedRecipe,
  work: (plan: RunPlan, options: PipelineOptions & Pick<Local, 'host'>) => Promise<T>,
  audience?: Audience,
): Promise<T> {
  planRuntime();
  const begin = ({ store, host }: Pick<Local, 'store' | 'host'>, { signal, onEvent }: Audience): Promise<T> =>
    withRepair(host, async () => {
      const plan = await planRun(loaded, (content) => store.put(content), PRECISIONS[fastestPrecision()]);
      return work(plan, { host, store, signal, onEvent });
    });
  return audience
    ? withQuietHost(homeFolder(), audience.say, (local) => begin(local, audience))
    : withLocalHost(homeFolder(), (local) => begin(local, { signal: local.signal, onEvent: showEvent }));
}

export function runLocally(loaded: LoadedRecipe, out: string, audience?: Audience): Promise<void> {
  const work = (plan: RunPlan, options: PipelineOptions): Promise<void> =>
    deliver(
      out,
      (artifact) => options.store.open(artifact),
      options.onEvent,
      (listeners) => runPipeline(plan, { ...options, ...listeners }),
    );
  return withLocalPlan(loaded, work, audience);
}
