import { previewPipeline } from '@macaronic/pipeline';
import { Command } from 'commander';
import colours from 'picocolors';
import { positiveInteger, setOption } from '../options.ts';
import { loadRecipe } from '../runs/load-recipe.ts';
import { withLocalPlan } from '../runs/run-locally.ts';
import { table } from '../runs/summary.ts';

const MAX_EXAMPLES = 1000;

export const previewCommand = new Command('preview')
  .description("show a recipe's code-switched examples, before any training")
  .argument('<recipe>', 'a YAML file; its paths are relative to it')
  .option('--examples <n>', `how many to show, at most ${MAX_EXAMPLES}`, positiveInteger, 10)
  .addOption(setOption())
  .addHelpText('after', '\nExample:\n  macaronic preview recipes/tatoeba.yaml --set pretrain.variant=span')
  .action(async (path: string, options: { examples: number; set: string[] }) => {
    const loaded = await loadRecipe(path, options.set);
    const count = Math.min(options.examples, MAX_EXAMPLES);
    const { examples } = await withLocalPlan(loaded, (plan, pipeline) => previewPipeline(plan, count, pipeline));
    const { magenta } = colours.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
    for (const { language, original, input, target } of examples) {
      input[0].text = input[0].text.trimStart();
      const switched = input.map((piece) => (piece.switched ? magenta(piece.text) : piece.text)).join('');
      const rows = [
        [`${loaded.recipe.languages[language]} text`, original],
        ['model reads', switched],
        ['and writes', target],
      ];
      process.stdout.write(`${table(rows)}\n\n`);
    }
  });
