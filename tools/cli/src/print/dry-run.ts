import type { Estimate, PlannedStep } from '@macaronic/pipeline';
import { formatDuration } from './progress.ts';
import { table } from './table.ts';

/** Prints what each step would cost, and then the whole run. */
export function printDryRun({ steps, total }: { steps: PlannedStep[]; total?: Estimate }, cores: number): void {
  const rows = steps.map(({ label, estimate }) =>
    estimate ? ['compute', label, timeOf(estimate), memoryOf(estimate)] : ['stored', label],
  );
  const processor = cores === 1 ? 'one core' : `${cores} cores`;
  const conclusion = total
    ? `A run would take ${timeOf(total)} and ${memoryOf(total)}. These are rough figures for ${processor} and no GPU.`
    : 'A run would compute nothing.';
  process.stdout.write(`${table(rows)}\n\n${conclusion}\n`);
}

function timeOf({ seconds, ceiling }: Estimate): string {
  return `${ceiling ? 'at most' : 'about'} ${formatDuration(Number(seconds.toPrecision(2)))}`;
}

function memoryOf({ bytes }: Estimate): string {
  return `${(bytes / 1e9).toFixed(1)} GB`;
}
