import { create } from '@bufbuild/protobuf';
import {
  MacaronicError,
  MapperService,
  required,
  RunResultSchema,
  type Projection,
  type RunPlan,
  type RunResult,
} from '@macaronic/contracts';
import { measureLexicons } from './coverage.ts';
import { withEarlierModel } from './earlier-model.ts';
import { score, scoreUntranslated, translateSets } from './evaluate.ts';
import { finetune } from './finetune.ts';
import { usesLexicons } from './lexicon.ts';
import { baselineOf, Outcome } from './outcome.ts';
import { failureFiles, outputFiles } from './output-files.ts';
import { pretrain } from './pretrain.ts';
import { preview } from './preview.ts';
import { systemsOf, parseRecipe } from '@macaronic/recipe';
import { Runner, type PipelineOptions } from './runner.ts';
import { scoredSets } from './test-sets.ts';
import { prepareSystem } from './prepare-system.ts';

const REPORTED_EXAMPLES = 4;

/** Runs a recipe. Finished jobs return at once, so running it again is all the recovery there is. */
export async function runPipeline(plan: RunPlan, options: PipelineOptions): Promise<RunResult> {
  using runner = new Runner(plan, options);
  const outcomes: Outcome[] = [];
  try {
    await buildSystems(runner, outcomes);
  } catch (error) {
    if (outcomes.length === 0 || options.signal?.aborted) throw error;
    // If the store is what failed, there can be no report, and the first error is the one to tell.
    const files = await failureFiles(runner, outcomes, MacaronicError.from(error).message).catch(() => []);
    options.onFailure?.(create(RunResultSchema, { files }));
    throw error;
  }
  return create(RunResultSchema, { files: await outputFiles(runner, outcomes) });
}

/** Every job of a run. It reads none of their artifacts, so that a dry run can stand in for them. */
export async function buildSystems(runner: Runner, outcomes: Outcome[] = []): Promise<void> {
  const recipe = parseRecipe(runner.plan.recipe, 'The recipe');

  // Every system is read and judged before any is trained, so that bad input or a failed mapping costs little.
  const systems = await inTurn(systemsOf(recipe), async ([name, written]) => {
    const { recipe, earlier } = await withEarlierModel(runner, written);
    const outcome = new Outcome(await prepareSystem(runner, name, recipe, earlier?.vocabulary));
    outcomes.push(outcome);
    return { recipe, earlier, outcome, system: outcome.system };
  });
  const prepared = await inTurn(systems, async (read) => {
    const { outcome, system } = read;
    if (usesLexicons(system)) outcome.lexicons = await measureLexicons(system);
    outcome.projection = await project(outcome);
    outcome.previews = await preview(system, REPORTED_EXAMPLES);
    return { ...read, scored: await scoredSets(system, systems[0].system) };
  });

  const translated = await Promise.all(
    prepared.map(async ({ outcome, system, recipe, earlier, scored }) => {
      const { results, sources, start } = await pretrain(system);
      outcome.pretrained = results;
      outcome.finetuned = await finetune(system, {
        recipe,
        sources,
        start: earlier ? { weights: earlier.weights } : start,
      });
      return translateSets(system, required(outcome.finetuned.model, 'model'), scored);
    }),
  );

  const baseline = translated[outcomes.indexOf(baselineOf(outcomes))];
  for (const [index, { system, sets }] of outcomes.entries()) {
    const against = translated[index] === baseline ? [] : baseline;
    for (const set of translated[index]) sets.push({ ...set, scores: await score(system, set, against) });
  }
  const [{ system, untranslated }] = outcomes;
  for (const set of translated[0]) untranslated.set(set.set, await scoreUntranslated(system, set));
}

async function project({ system, lexicons }: Outcome): Promise<Projection | undefined> {
  const { sourceVectors, targetVectors } = lexicons.find(({ mapped }) => mapped)?.mapped ?? {};
  const request = { sourceVectors, targetVectors };
  return sourceVectors && system.run('plot the mapped spaces', MapperService.method.projectSpaces, request);
}

async function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
