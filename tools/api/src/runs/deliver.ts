import { rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { MacaronicError, type Artifact, type RunEvent, type RunResult } from '@macaronic/contracts';
import { MODEL_EXTRAS, MODEL_FILES } from '@macaronic/formats';
import { REPORT_FILE, type PipelineOptions } from '@macaronic/pipeline';
import { LiveLogs } from './live-logs.ts';
import { writeOutputFolder } from './output-folder.ts';

export type Listeners = Required<Pick<PipelineOptions, 'onEvent' | 'onFailure'>>;

/** Fills `out` from a run, wherever it runs: logs as it goes, then its files, or else the report of its failure. */
export async function deliver(
  out: string,
  open: (artifact: Artifact) => AsyncIterable<Uint8Array>,
  onEvent: (event: RunEvent) => void,
  run: (listeners: Listeners) => Promise<RunResult>,
): Promise<void> {
  const logs = new LiveLogs(out);
  let salvaged: RunResult | undefined;
  const result = await run({
    onEvent(event) {
      logs.add(event);
      onEvent(event);
    },
    onFailure(output) {
      salvaged = output;
    },
  }).catch(async (error: unknown) => {
    if (!salvaged?.files.length) throw error;
    const { code, message, digest } = MacaronicError.from(error);
    await writeOutputFolder(out, salvaged, open).catch(() => Promise.reject(MacaronicError.from(error)));
    throw new MacaronicError(code, `${message}\nThe report is ${join(out, REPORT_FILE)}.`, { cause: error, digest });
  });
  await writeOutputFolder(out, result, open);
  await removeStaleMemories(out, result);
  logs.remove();
}

/** An earlier run's memory would otherwise be shared with a model whose recipe keeps its pairs private. */
async function removeStaleMemories(out: string, { files }: RunResult): Promise<void> {
  const paths = new Set(files.map(({ path }) => path));
  for (const config of [...paths].filter((path) => posix.basename(path) === MODEL_FILES.config)) {
    const memory = posix.join(posix.dirname(config), MODEL_EXTRAS.memory);
    if (!paths.has(memory)) await rm(join(out, memory), { force: true });
  }
}
