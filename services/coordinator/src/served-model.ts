import { createHash } from 'node:crypto';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import type { Store } from '@macaronic/artifacts';
import { MAIN_SYSTEM, badInput, type RunResult, RunResultSchema, RunState } from '@macaronic/contracts';
import { artifactsIn } from '@macaronic/jobs';
import { Pins } from '@macaronic/jobs/cluster';
import { loadRuns } from './run-records.ts';

const MODEL_FILE = /^(?:systems\/(?<system>[^/]+)\/)?model\/(?<file>.+)$/;

/**
 * The files of a finished run's model folder, pinned for as long as this process lives. Their list is kept with the
 * pins, so that a later server finds them even once `gc` has forgotten the run.
 */
export async function pinServedModel(store: Store, run: string, system = MAIN_SYSTEM): Promise<RunResult> {
  const id = run.trim().toLowerCase();
  const pins = Pins.lasting(store, `served-${createHash('sha256').update(`${id}/${system}`).digest('hex')}`);
  const noted = await pins.readNote();
  const model = noted ? fromBinary(RunResultSchema, noted) : modelOf(await resultOf(store, id), system);
  await Promise.all(artifactsIn(model).map((digest) => pins.artifact(digest)));
  await pins.writeNote(toBinary(RunResultSchema, model));
  return model;
}

async function resultOf(store: Store, id: string): Promise<RunResult> {
  for await (const { run } of loadRuns(store, () => {})) {
    if (run?.id !== id) continue;
    if (run.state === RunState.DONE && run.result) return run.result;
    throw badInput(`Run ${id} has no model to serve: its state is "${RunState[run.state].toLowerCase()}".`);
  }
  throw badInput(`The store has no run ${JSON.stringify(id)}. "macaronic status" lists them.`);
}

function modelOf(result: RunResult, wanted: string): RunResult {
  const all = result.files.flatMap(({ path, content }) => {
    const { system = MAIN_SYSTEM, file } = MODEL_FILE.exec(path)?.groups ?? {};
    return file ? [{ system, path: file, content }] : [];
  });
  const files = all.filter(({ system }) => system === wanted);
  if (files.length > 0) return create(RunResultSchema, { files });
  const systems = [...new Set(all.map(({ system }) => system))].join(', ');
  throw badInput(`The run has no system ${JSON.stringify(wanted)}. It has: ${systems}.`);
}
