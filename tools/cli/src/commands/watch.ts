import { Command } from 'commander';
import { clusterOption, forceOption } from '../options.ts';
import { printSummary } from '../print/summary.ts';
import { showing } from '../print/terminal.ts';

export const watchCommand: Command = new Command('watch')
  .description('Rejoin a run on a cluster, and fetch its output when it ends.')
  .argument('<run>', 'Give the id of the run, as "macaronic status" shows it.')
  .option('--out <folder>', 'Write the output to this folder. Without it, nothing is fetched.')
  .addOption(forceOption())
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic watch 3f9a1c07be --out en-de')
  .action(async (run: string, { cluster, out, force }: { cluster: string; out?: string; force?: boolean }) => {
    const { watchRun } = await import('../cluster.ts');
    await showing((caller) => watchRun(cluster, run, out === undefined ? undefined : { out, force }, caller));
    if (out !== undefined) await printSummary(out);
    else console.log(`Run ${run} is done. To fetch its output, add --out FOLDER.`);
  });
