import { openStore } from '@macaronic/artifacts';
import { pinServedModel } from '@macaronic/coordinator/served-model';
import { s3Settings } from '@macaronic/jobs/cluster';
import { Settings } from '@macaronic/rpc';
import { writeOutputFolder } from '../runs/output-folder.ts';

/** Copies a finished run's model from the cluster's object store into `folder`, and keeps `gc` from removing it. */
export async function fetchStoredModel(run: string, system: string | undefined, folder: string): Promise<string> {
  const store = await openStore(s3Settings(new Settings()));
  await writeOutputFolder(folder, await pinServedModel(store, run, system), (artifact) => store.open(artifact));
  return folder;
}
