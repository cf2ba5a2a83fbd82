import { basename, resolve } from 'node:path';
import { required, type RunResult } from '@macaronic/contracts';
import type { Caller } from '../caller.ts';
import { deliver, type Listeners } from '../runs/deliver.ts';
import { type LoadedRecipe, planRun } from '../runs/load-recipe.ts';
import { checkOutputFolder } from '../runs/output-folder.ts';
import { type Coordinator, remoteStore, withCoordinator } from './coordinator-client.ts';
import { followRun } from './follow-run.ts';

/** Does what `runLocally` does, on the cluster whose coordinator is at `address`. The run is named after `out`. */
export function runOnCluster(loaded: LoadedRecipe, out: string, address: string, caller: Caller): Promise<void> {
  return withCoordinator(address, async (coordinator) => {
    const store = remoteStore(coordinator);
    loaded.notes.forEach(caller.warn);
    caller.say(`Uploading to ${address}`);
    const plan = await planRun(loaded, (content) => store.put(content), caller.say);
    const { id } = required((await coordinator.submit({ plan, name: basename(resolve(out)) })).run, 'run');
    caller.say(
      `Run ${id} goes on if you leave. "macaronic watch ${id}" rejoins it, and "macaronic cancel ${id}" stops it.`,
    );
    await follow(coordinator, id, out, caller);
  });
}

/** Follows a run to its end, and fetches its output if there is a folder `out` for it. */
export async function watchRun(address: string, id: string, out: string | undefined, caller: Caller): Promise<void> {
  if (out !== undefined) await checkOutputFolder(out);
  await withCoordinator(address, (coordinator) => follow(coordinator, id, out, caller));
}

async function follow(coordinator: Coordinator, id: string, out: string | undefined, caller: Caller): Promise<void> {
  const { onEvent, warn } = caller;
  const onInterrupted = (): void => warn('The coordinator has gone. Waiting for it to come back.');
  const run = (listeners: Partial<Listeners>): Promise<RunResult> =>
    followRun(coordinator, id, { onEvent, onInterrupted, ...listeners });
  const store = remoteStore(coordinator);
  await (out === undefined ? run({}) : deliver(out, (artifact) => store.open(artifact), onEvent, run));
}
