import { Command } from 'commander';
import { clusterOption } from '../cluster/options.ts';

export const watchCommand: Command = new Command('watch')
  .description('rejoin a run on a cluster, and fetch its output when it ends')
  .argument('<run>', 'its id, as "macaronic status" shows it')
  .option('--out <folder>', 'where to write the output; without it, nothing is fetched')
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic watch 3f9a1c07be --out en-de')
  .action(async (run: string, { cluster, out }: { cluster: string; out?: string }) => {
    const { watchRun } = await import('../cluster/run-on-cluster.ts');
    await watchRun(cluster, run, out);
  });
