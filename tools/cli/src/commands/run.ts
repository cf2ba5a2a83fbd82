import { parse } from 'node:path';
import { Command, Option } from 'commander';
import { setOption } from '../options.ts';
import { printDryRun } from '../runs/dry-run.ts';
import { loadRecipe } from '../runs/load-recipe.ts';
import { checkOutputFolder } from '../runs/output-folder.ts';
import { runLocally } from '../runs/run-locally.ts';
import { printSummary } from '../runs/summary.ts';

interface RunOptions {
  out?: string;
  set: string[];
  cluster?: string;
  dryRun?: boolean;
}

export const runCommand = new Command('run')
  .description('build and score the translator that a recipe describes')
  .argument('<recipe>', 'a YAML file; its paths are relative to it')
  .option('--out <dir>', 'the output folder (default: macaronic-NAME, after the recipe)')
  .addOption(setOption())
  .addOption(
    new Option('--dry-run', 'say what would be computed, in about how much time and memory').conflicts('cluster'),
  )
  .option('--cluster <host:port>', 'run on the cluster with this coordinator, not on this machine')
  .addHelpText('after', '\nExample:\n  macaronic run recipes/tatoeba.yaml --out en-de --set pretrain.steps=500')
  .action(async (path: string, options: RunOptions) => {
    const out = options.out ?? `macaronic-${parse(path).name}`;
    const loaded = await loadRecipe(path, options.set);
    await checkOutputFolder(out);
    if (options.dryRun) return printDryRun(loaded);
    if (options.cluster === undefined) await runLocally(loaded, out);
    else await (await import('../cluster/run-on-cluster.ts')).runOnCluster(loaded, out, options.cluster);
    await printSummary(out);
  });
