import { basename, resolve } from 'node:path';
import { required, type RunResult } from '@macaronic/contracts';
import { display } from '../progress.ts';
import { deliver, type Listeners } from '../runs/deliver.ts';
import { type LoadedRecipe, planRun } from '../runs/load-recipe.ts';
import { checkOutputFolder } from '../runs/output-folder.ts';
import { showEvent } from '../runs/show-event.ts';
import { printSummary } from '../runs/summary.ts';
import { type Coordinator, remoteStore, withCoordinator } from './coordinator-client.ts';
import { followRun } from './follow-run.ts';

/** Like `runLocally`, but on the cluster whose coordinator is at `address`. The run is named after `out`. */
export function runOnCluster(loaded: LoadedRecipe, out: string, address: string): Promise<void> {
  return withCoordinator(address, async (coordinator) => {
    const store = remoteStore(coordinator);
    display.say(`Uploading to ${address}`);
    const plan = await planRun(loaded, (content) => store.put(content));
    const { id } = required((await coordinator.submit({ plan, name: basename(resolve(out)) })).run, 'run');
    display.say(
      `Run ${id} goes on if you leave. "macaronic watch ${id}" rejoins it, and "macaronic cancel ${id}" stops it.`,
    );
    await follow(coordinator, id, out);
  });
}

export async function watchRun(address: string, id: string, out: string | undefined): Promise<void> {
  if (out !== undefined) await checkOutputFolder(out);
  await withCoordinator(address, (coordinator) => follow(coordinator, id, out));
  if (out !== undefined) await printSummary(out);
  else console.log(`Run ${id} is done. To fetch its output, add --out FOLDER.`);
}

async function follow(coordinator: Coordinator, id: string, out: string | undefined): Promise<void> {
  const onInterrupted = (): void => display.warn('The coordinator has gone. Waiting for it to come back.');
  const run = (listeners: Partial<Listeners>): Promise<RunResult> =>
    followRun(coordinator, id, { onEvent: showEvent, onInterrupted, ...listeners }).finally(() => display.clear());
  const store = remoteStore(coordinator);
  await (out === undefined ? run({}) : deliver(out, (artifact) => store.open(artifact), showEvent, run));
}
