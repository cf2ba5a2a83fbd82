import { Command } from 'commander';
import { clusterOption } from '../options.ts';
import { describeRun } from '../print/runs.ts';

export const cancelCommand: Command = new Command('cancel')
  .description('Stop a run on a cluster. Its finished work and its checkpoints are kept.')
  .argument('<run>', 'Give the id of the run, as "macaronic status" shows it.')
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic cancel 3f9a1c07be')
  .action(async (run: string, { cluster }: { cluster: string }) => {
    const { cancelRun } = await import('../cluster.ts');
    console.log(describeRun(await cancelRun(cluster, run)));
  });
