import { Command } from 'commander';
import { clusterOption } from '../cluster/options.ts';

export const statusCommand: Command = new Command('status')
  .description("list a cluster's runs, and what each is doing")
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic status --cluster 127.0.0.1:7700')
  .action(async ({ cluster }: { cluster: string }) => {
    const { describeRuns } = await import('../cluster/manage.ts');
    console.log(await describeRuns(cluster));
  });
