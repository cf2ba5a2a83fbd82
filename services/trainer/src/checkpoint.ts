// A checkpoint is a series of safetensors files, each after its length as 8 bytes: the weights with the training
// state, Adam's moments, and one file for each snapshot. So no buffer has to hold all of it.
import { open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Artifact } from '@macaronic/contracts';
import { decodeSafetensors, encodeSafetensors, type TensorFile } from '@macaronic/formats';
import type { VariableSet } from '@macaronic/graph';
import type { JobContext } from '@macaronic/jobs';
import { restore, type Weights } from '@macaronic/transformer';
import type { DataPosition } from './batch-stream.ts';
import type { Measured } from './selection.ts';
import type { Snapshots } from './snapshots.ts';

const CHECKPOINT = { kind: 'checkpoint', version: 1 };

/** With the weights and the moments, all that the next step depends on. Its random draws follow from `step`. */
export interface TrainingState {
  step: number;
  readonly data: DataPosition[];
  encoderTokens: number;
  /** Summed since the last validation. */
  recentLoss: number;
  readonly history: Measured[];
  /** Summed since the last of `losses`. */
  unplottedLoss: number;
  readonly losses: Measured[];
}

export interface Checkpointed {
  readonly parameters: VariableSet;
  readonly moments: VariableSet;
  readonly snapshots: Snapshots;
}

export async function saveCheckpoint(context: JobContext, state: TrainingState, held: Checkpointed): Promise<void> {
  function* framed(tensors: Weights, metadata: Record<string, string> = {}): Iterable<Uint8Array> {
    const file = encodeSafetensors(CHECKPOINT, { tensors, metadata });
    yield new Uint8Array(BigUint64Array.of(BigInt(file.length)).buffer);
    yield file;
  }
  async function* files(): AsyncIterable<Uint8Array> {
    const { steps } = held.snapshots;
    yield* framed(held.parameters.read(), { state: JSON.stringify(state), snapshots: JSON.stringify(steps) });
    yield* framed(held.moments.read());
    for (const step of steps) yield* framed(await held.snapshots.read(step));
  }
  await context.saveCheckpoint(await context.store.put(files()));
}

export async function loadCheckpoint(
  context: JobContext,
  checkpoint: Artifact,
  held: Checkpointed,
): Promise<TrainingState> {
  // Going through a file checks the digest before anything is restored.
  const path = join(context.scratch, 'checkpoint');
  await writeFile(path, context.store.open(checkpoint));
  const file = await open(path);
  const read = async (length: number): Promise<Buffer> => (await file.read(Buffer.alloc(length))).buffer;
  const next = async (): Promise<TensorFile> =>
    decodeSafetensors(CHECKPOINT, await read(Number((await read(8)).readBigUInt64LE())));
  try {
    const { tensors, metadata } = await next();
    restore(held.parameters, tensors);
    restore(held.moments, (await next()).tensors);
    for (const step of JSON.parse(metadata.snapshots) as number[])
      await held.snapshots.add(step, (await next()).tensors);
    return JSON.parse(metadata.state) as TrainingState;
  } finally {
    await file.close();
    await rm(path);
  }
}
