import { availableParallelism } from 'node:os';
import { dryRun, type PlannedJob } from '@macaronic/pipeline';
import { formatDuration } from '../progress.ts';
import { table } from '../table.ts';
import type { LoadedRecipe } from './load-recipe.ts';
import { withLocalPlan } from './run-locally.ts';

export async function printDryRun(loaded: LoadedRecipe): Promise<void> {
  const cores = availableParallelism();
  const jobs = await withLocalPlan(loaded, (plan, options) => dryRun(plan, options, cores));
  const groups = new Map<string, PlannedJob[]>();
  for (const job of jobs) {
    const name = job.label.replace(/ shard \d+ of \d+$/, ' shards').replace(/, part \d+$/, '');
    groups.set(name, [...(groups.get(name) ?? []), job]);
  }
  const rows = [...groups].map(([name, group]) => {
    const cost = costOf(group);
    return cost ? ['compute', name, cost.time, cost.memory] : ['stored', name];
  });
  const total = costOf(jobs);
  const processor = cores === 1 ? 'one core' : `${cores} cores`;
  const conclusion = total
    ? `A run would take ${total.time} and ${total.memory}. These are rough figures for ${processor} and no GPU.`
    : 'A run would compute nothing.';
  process.stdout.write(`${table(rows)}\n\n${conclusion}\n`);
}

function costOf(jobs: PlannedJob[]): { time: string; memory: string } | undefined {
  const estimates = jobs.flatMap(({ estimate }) => estimate ?? []);
  if (estimates.length === 0) return undefined;
  const seconds = estimates.reduce((sum, estimate) => sum + estimate.seconds, 0);
  const bytes = estimates.reduce((most, estimate) => Math.max(most, estimate.bytes), 0);
  const bound = estimates.some(({ ceiling }) => ceiling) ? 'at most' : 'about';
  return {
    time: `${bound} ${formatDuration(Number(seconds.toPrecision(2)))}`,
    memory: `${(bytes / 1e9).toFixed(1)} GB`,
  };
}
