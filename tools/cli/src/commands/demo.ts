import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { planRuntime } from '@macaronic/setup';
import { Command } from 'commander';
import { prepareDemoData } from '../demo/prepare-demo-data.ts';
import { setOption } from '../options.ts';
import { display } from '../progress.ts';
import { loadRecipe } from '../runs/load-recipe.ts';
import { checkOutputFolder } from '../runs/output-folder.ts';
import { runLocally } from '../runs/run-locally.ts';
import { printSummary } from '../runs/summary.ts';

/** Relative to the built command in dist/. */
const RECIPE = fileURLToPath(new URL('../recipes/demo.yaml', import.meta.url));

export const demoCommand = new Command('demo')
  .description("build an English-German translator from LibreOffice's text, with CSP and without")
  .option('--out <dir>', 'the output folder; the text and the recipe go to its data/', 'macaronic-demo')
  .addOption(setOption())
  .addHelpText('after', '\nExample:\n  macaronic demo --set pretrain.steps=3000')
  .action(async ({ out, set }: { out: string; set: string[] }) => {
    planRuntime();
    await checkOutputFolder(out);
    const data = join(out, 'data');
    await prepareDemoData(data, display.say);
    await copyFile(RECIPE, join(data, 'demo.yaml'));
    await runLocally(await loadRecipe(join(data, 'demo.yaml'), set), out);
    await printSummary(out);
  });
