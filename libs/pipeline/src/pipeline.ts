import { create } from '@bufbuild/protobuf';
import {
  badInput,
  required,
  RunResultSchema,
  SwitcherService,
  type Preview,
  type RunPlan,
  type RunResult,
} from '@macaronic/contracts';
import { measureLexicons } from './coverage.ts';
import { withEarlierModel } from './earlier-model.ts';
import { score, translateSets } from './evaluate.ts';
import { finetune } from './finetune.ts';
import { outputFiles } from './output-files.ts';
import { materialsOf, pretrain } from './pretrain.ts';
import { phasesIn } from './recipe/defaults.ts';
import { MAIN_SYSTEM, systemsOf } from './recipe/merge.ts';
import { mixOf } from './recipe/objectives.ts';
import { parseRecipe } from './recipe/parse.ts';
import { phasesOf } from './recipe/training.ts';
import type { Outcome } from './results.ts';
import { Runner, type PipelineOptions } from './runner.ts';
import type { System } from './system.ts';
import { scoredSets } from './test-sets.ts';
import { prepareSystem } from './text.ts';

/** A compared system of this name is what the others are tested against; without one, the main system is. */
const BASELINE = 'baseline';

/** Runs a recipe. Finished jobs return at once, so running it again is all the recovery there is. */
export async function runPipeline(plan: RunPlan, options: PipelineOptions): Promise<RunResult> {
  using runner = new Runner(plan, options);
  const { outcomes, baseline } = await buildSystems(runner);
  return create(RunResultSchema, { files: await outputFiles(runner, outcomes, baseline) });
}

/** Every job of a run. It reads none of their artifacts, so that a dry run can stand in for them. */
export async function buildSystems(runner: Runner): Promise<{ outcomes: Outcome[]; baseline: string }> {
  const recipe = parseRecipe(runner.plan.recipe, 'The recipe');

  // Every system is read and judged before any is trained, so that bad input or a failed mapping costs little.
  const systems = await inTurn(systemsOf(recipe), async ([name, written]) => {
    const { recipe, earlier } = await withEarlierModel(runner, written);
    return { recipe, earlier, system: await prepareSystem(runner, name, recipe, earlier?.vocabulary) };
  });
  const prepared = await inTurn(systems, async (read) => ({
    ...read,
    lexicons: usesLexicons(read.system) ? await measureLexicons(read.system) : [],
    scored: await scoredSets(read.system, systems[0].system),
  }));

  const trained = await Promise.all(
    prepared.map(async ({ system, recipe, earlier, lexicons, scored }) => {
      const { results: pretrained, sources, start } = await pretrain(system);
      const finetuned = await finetune(system, {
        recipe,
        sources,
        start: earlier ? { weights: earlier.weights } : start,
      });
      const translated = await translateSets(system, required(finetuned.model, 'model'), scored);
      return { system, lexicons, pretrained, finetuned, translated };
    }),
  );

  const baseline = trained.find(({ system }) => system.name === BASELINE) ?? trained[0];
  const outcomes = await inTurn(trained, async (outcome) => {
    const against = outcome === baseline ? [] : baseline.translated;
    const sets = await inTurn(outcome.translated, async (set) => ({
      ...set,
      scores: await score(outcome.system, set, against),
    }));
    return { ...outcome, sets };
  });
  return { outcomes, baseline: baseline.system.name };
}

/** The examples of each objective of the main system, with no training. */
export async function previewPipeline(
  plan: RunPlan,
  examples: number,
  options: PipelineOptions,
): Promise<Map<string, Preview>> {
  const [[, recipe]] = systemsOf(parseRecipe(plan.recipe, 'The recipe'));
  if (phasesOf(recipe).length === 0) throw badInput('There is nothing to preview: the recipe has no pre-training.');
  using runner = new Runner(plan, options);
  const system = await prepareSystem(runner, MAIN_SYSTEM, recipe);
  if (usesLexicons(system)) await measureLexicons(system);
  const previews = new Map<string, Preview>();
  for (const phase of phasesIn(system.settings)) {
    for (const { material } of await materialsOf(system, phase)) {
      const { objective } = material;
      previews.set(
        objective,
        await system.run(`switch for ${objective}`, SwitcherService.method.preview, { material, examples }),
      );
    }
  }
  return previews;
}

function usesLexicons({ settings }: System): boolean {
  return phasesIn(settings).some(({ objective }) => mixOf(objective).some(({ needs }) => needs.includes('lexicons')));
}

async function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
