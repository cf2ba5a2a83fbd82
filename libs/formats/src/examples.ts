import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Artifact } from '@macaronic/contracts';
import { decodeSafetensors, encodeSafetensors, type TensorFormat } from './safetensors.ts';
import { packRows, unpackRows, type ShardEntry } from './shards.ts';

const EXAMPLE_SHARD: TensorFormat = { kind: 'example shard', version: 1 };

export interface Sequence {
  readonly ids: ArrayLike<number>;
  /** Each token's row of the position table. */
  readonly positions: ArrayLike<number>;
}

/** What the trainer learns from. It does not say which objective made it. */
export interface Example {
  readonly encoder: Sequence;
  readonly decoder: Sequence & { readonly targets: ArrayLike<number>; readonly language: number };
}

export async function putExampleShard(
  store: ArtifactStore,
  examples: readonly Example[],
  tokenizer: Artifact,
): Promise<ShardEntry> {
  const column = (name: string, rowOf: (example: Example) => ArrayLike<number>): ReturnType<typeof packRows> =>
    packRows(name, examples.map(rowOf));
  const tensors = new Map([
    ...column('encoder.ids', ({ encoder }) => encoder.ids),
    ...column('encoder.positions', ({ encoder }) => encoder.positions),
    ...column('decoder.ids', ({ decoder }) => decoder.ids),
    ...column('decoder.positions', ({ decoder }) => decoder.positions),
    ...column('decoder.targets', ({ decoder }) => decoder.targets),
    ...column('decoder.language', ({ decoder }) => [decoder.language]),
  ]);
  const shard = await store.put(
    encodeSafetensors(EXAMPLE_SHARD, { tensors, metadata: { tokenizer: tokenizer.digest } }),
  );
  return { shard, rows: examples.length, tokens: examples.reduce((sum, { encoder }) => sum + encoder.ids.length, 0) };
}

export async function readExampleShard(store: ArtifactStore, entry: ShardEntry): Promise<Example[]> {
  const { tensors } = decodeSafetensors(EXAMPLE_SHARD, await store.read(required(entry.shard, 'shard') as Artifact));
  const column = (name: string): Int32Array[] => unpackRows(name, tensors);
  const [encoderIds, encoderPositions] = ['encoder.ids', 'encoder.positions'].map(column);
  const [ids, positions, targets] = ['decoder.ids', 'decoder.positions', 'decoder.targets'].map(column);
  return column('decoder.language').map(([language], row) => ({
    encoder: { ids: encoderIds[row], positions: encoderPositions[row] },
    decoder: { ids: ids[row], positions: positions[row], targets: targets[row], language },
  }));
}
