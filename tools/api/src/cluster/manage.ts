import { required, type Run } from '@macaronic/contracts';
import type { Collected } from '@macaronic/jobs';
import { withCoordinator } from './coordinator-client.ts';

/** Lists the runs of the cluster whose coordinator is at `address`. */
export async function listRuns(address: string): Promise<Run[]> {
  const { runs } = await withCoordinator(address, (coordinator) => coordinator.list({}));
  return runs;
}

/** Stops a run, and gives its new state. */
export async function cancelRun(address: string, id: string): Promise<Run> {
  const { run } = await withCoordinator(address, (coordinator) => coordinator.cancel({ run: id }));
  return required(run, 'run');
}

/** Removes from the cluster's store what no run has used for `keepDays`. */
export function collectClusterGarbage(address: string, keepDays: number): Promise<Collected> {
  return withCoordinator(address, (coordinator) => coordinator.collectGarbage({ keepDays }));
}
