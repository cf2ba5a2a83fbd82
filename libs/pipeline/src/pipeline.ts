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
import { score, translateSets } from './evaluate.ts';
import { finetune, makePairExamples } from './finetune.ts';
import { buildLexicons } from './lexicon.ts';
import { outputFiles } from './output-files.ts';
import { materialOf, pretrain } from './pretrain.ts';
import { MAIN_SYSTEM, systemsOf } from './recipe/merge.ts';
import { parseRecipe } from './recipe/parse.ts';
import { Runner, type PipelineOptions } from './runner.ts';
import { encodeMonolingual, prepareSystem } from './text.ts';

/** A compared system of this name is what the others are tested against; without one, the main system is. */
const BASELINE = 'baseline';

/** Runs a recipe. Finished jobs return at once, so running it again is all the recovery there is. */
export async function runPipeline(plan: RunPlan, options: PipelineOptions): Promise<RunResult> {
  const recipe = parseRecipe(plan.recipe, 'The recipe');
  using runner = new Runner(plan, options);

  // Every system is read and judged before any is trained, so that bad input or a failed mapping costs little.
  const systems = await inTurn(systemsOf(recipe), ([name, system]) => prepareSystem(runner, name, system));
  const prepared = await inTurn(systems, async (system) => ({
    system,
    pairs: await makePairExamples(system),
    induced: system.settings.pretrain.objective === 'none' ? undefined : await buildLexicons(system),
  }));

  const trained = await Promise.all(
    prepared.map(async ({ system, pairs, induced }) => {
      const pretrained = induced && (await pretrain(system, induced));
      const finetuned = await finetune(system, pairs, pretrained);
      const translated = await translateSets(system, required(finetuned.model, 'model'));
      return { system, induced, pretrained: pretrained?.result, finetuned, translated };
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
  return create(RunResultSchema, { files: await outputFiles(runner, outcomes, baseline.system.name) });
}

/** The main system's pre-training examples, with no training. */
export async function previewPipeline(plan: RunPlan, examples: number, options: PipelineOptions): Promise<Preview> {
  const [[, recipe]] = systemsOf(parseRecipe(plan.recipe, 'The recipe'));
  if (recipe.pretrain?.objective === 'none') throw badInput('There is nothing to preview: pretrain.objective is none.');
  using runner = new Runner(plan, options);
  const system = await prepareSystem(runner, MAIN_SYSTEM, recipe);
  const material = materialOf(system, await buildLexicons(system), await encodeMonolingual(system));
  return await system.run('switch', SwitcherService.method.preview, { material, examples });
}

async function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
