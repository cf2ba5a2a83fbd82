import { Command } from 'commander';
import { clusterOption } from '../options.ts';
import { describeRun } from '../print/runs.ts';

export const statusCommand: Command = new Command('status')
  .description("List a cluster's runs, and say what each is doing.")
  .addOption(clusterOption())
  .addHelpText('after', '\nExample:\n  macaronic status --cluster 127.0.0.1:7700')
  .action(async ({ cluster }: { cluster: string }) => {
    const { listRuns } = await import('../cluster.ts');
    console.log((await listRuns(cluster)).map(describeRun).join('\n') || 'No runs.');
  });
