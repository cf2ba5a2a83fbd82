import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import type { Store } from '@macaronic/artifacts';
import {
  checkVersion,
  RunRecordSchema,
  type Run,
  type RunEvent,
  type RunPlan,
  type RunRecord,
} from '@macaronic/contracts';

const RUNS = 'runs';
const RECORD_FORMAT = 1;

export function saveRun(store: Store, run: Run, plan: RunPlan, history: RunEvent[]): Promise<void> {
  const record = create(RunRecordSchema, { formatVersion: RECORD_FORMAT, run, plan, history });
  return store.writeRecord(`${RUNS}/${run.id}`, toBinary(RunRecordSchema, record));
}

export function removeRun(store: Store, id: string): Promise<void> {
  return store.remove(`${RUNS}/${id}`);
}

/** One record that cannot be read does not keep the other runs from going on. */
export async function* loadRuns(
  store: Store,
  onUnreadable: (name: string, cause: string) => void,
): AsyncGenerator<RunRecord> {
  for (const { name } of await store.list(RUNS)) {
    const bytes = await store.readRecord(name);
    try {
      const record = fromBinary(RunRecordSchema, bytes ?? new Uint8Array());
      checkVersion('The record', record.formatVersion, RECORD_FORMAT);
      yield record;
    } catch (error) {
      onUnreadable(name, (error as Error).message);
    }
  }
}
