import { badInput, SwitcherService, type Preview, type RunPlan } from '@macaronic/contracts';
import { measureLexicons } from './coverage.ts';
import { usesLexicons } from './lexicon.ts';
import { materialsOf } from './pretrain.ts';
import { phasesIn, MAIN_SYSTEM, systemsOf, parseRecipe, phasesOf } from '@macaronic/recipe';
import { Runner, type PipelineOptions } from './runner.ts';
import type { System } from './system.ts';
import { prepareSystem } from './prepare-system.ts';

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
  return await preview(system, examples);
}

export async function preview(system: System, examples: number): Promise<Map<string, Preview>> {
  const previews = new Map<string, Preview>();
  for (const phase of phasesIn(system.settings)) {
    for (const { material } of await materialsOf(system, phase)) {
      const { objective } = material;
      previews.set(
        objective,
        await system.run(`switch examples of ${objective}`, SwitcherService.method.preview, { material, examples }),
      );
    }
  }
  return previews;
}
