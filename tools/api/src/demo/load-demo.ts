import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { planRuntime, type Say } from '@macaronic/setup';
import { loadRecipe, type LoadedRecipe } from '../runs/load-recipe.ts';
import { checkOutputFolder } from '../runs/output-folder.ts';
import { prepareDemoData } from './prepare-demo-data.ts';

/** This path is relative to the build in dist/. */
const RECIPE = new URL('../recipes/demo.yaml', import.meta.url);

/** Puts the demo's text and recipe in `out`/data, and loads the recipe with the `settings` of --set. */
export async function loadDemo(out: string, settings: readonly string[], say: Say): Promise<LoadedRecipe> {
  planRuntime();
  await checkOutputFolder(out);
  const data = join(out, 'data');
  await prepareDemoData(data, say);
  await copyFile(RECIPE, join(data, 'demo.yaml'));
  return loadRecipe(join(data, 'demo.yaml'), settings);
}
