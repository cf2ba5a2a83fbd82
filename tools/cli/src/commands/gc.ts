import { FolderStore } from '@macaronic/artifacts';
import { collectGarbage, DEFAULT_KEEP_DAYS } from '@macaronic/jobs';
import { Command, InvalidArgumentError } from 'commander';
import { homeFolder } from '../local.ts';

export const gcCommand: Command = new Command('gc')
  .description('remove stored results that no recent run has used; safe while runs are going')
  .option('--keep-days <number>', 'keep what was used by a run that ended this recently', wholeDays, DEFAULT_KEEP_DAYS)
  .option('--cluster <host:port>', "clean that cluster's store rather than this machine's")
  .addHelpText('after', '\nWhatever is less than an hour old is always kept.\n\nExample:\n  macaronic gc --keep-days 7')
  .action(async ({ keepDays, cluster }: { keepDays: number; cluster?: string }) => {
    const { results, artifacts, bytes } =
      cluster === undefined
        ? await collectGarbage(new FolderStore(homeFolder()), { keepDays })
        : await (await import('../cluster/manage.ts')).collectClusterGarbage(cluster, keepDays);
    console.log(`Removed ${results} results and ${artifacts} artifacts, freeing ${(bytes / 1e6).toFixed(1)} MB.`);
  });

function wholeDays(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of days.');
  return Number(text);
}
