// The command loads this file only when it runs, so that other commands start without the servers' libraries.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '@macaronic/artifacts';
import { pinServedModel } from '@macaronic/coordinator/served-model';
import { s3Settings } from '@macaronic/jobs/cluster';
import { Settings } from '@macaronic/rpc';
import { serveModel, type ServeOptions } from '@macaronic/translator/server';
import { writeOutputFolder } from '../runs/output-folder.ts';

/** Serves a model folder on this machine. */
export function serveFolder(folder: string, options: ServeOptions): Promise<void> {
  return serveModel(() => Promise.resolve(folder), options);
}

/** Serves a copy of a finished run's model from the cluster's object store, and keeps `gc` from removing the model. */
export async function serveRun(run: string, system: string | undefined, options: ServeOptions): Promise<void> {
  const copy = await mkdtemp(join(tmpdir(), 'macaronic-model-'));
  const fetchModel = async (): Promise<string> => {
    const store = await openStore(s3Settings(new Settings()));
    await writeOutputFolder(copy, await pinServedModel(store, run, system), (artifact) => store.open(artifact));
    return copy;
  };
  try {
    await serveModel(fetchModel, options);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
