import { Command } from 'commander';
import { clusterOption } from '../cluster/options.ts';

export const cancelCommand: Command = new Command('cancel')
  .description('stop a run on a cluster; finished work and checkpoints are kept')
  .argument('<run>', 'its id, as "macaronic status" shows it')
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic cancel 3f9a1c07be')
  .action(async (run: string, { cluster }: { cluster: string }) => {
    const { cancelRun } = await import('../cluster/manage.ts');
    console.log(await cancelRun(cluster, run));
  });
