// A parent's weights can be larger than a buffer, so they are read from a file, one tensor at a time.
import { open } from 'node:fs/promises';
import { badInput } from '@macaronic/contracts';
import type { StoredTensor } from '@macaronic/formats';
import { placesInPickle } from './pickle.ts';
import { readValues, type Place, type ReadAt } from './place.ts';

export interface Tensors extends AsyncDisposable {
  has(name: string): boolean;
  /** Reads the first of these names that the file has. */
  read(names: readonly string[]): Promise<StoredTensor<Float32Array>>;
}

/** Opens a file of safetensors or of PyTorch's. Messages call it `name`, whose ending says which it is. */
export async function openTensors(path: string, name: string): Promise<Tensors> {
  const file = await open(path);
  const { size } = await file.stat();
  const readAt: ReadAt = async (offset, length) => {
    const buffer = Buffer.alloc(Math.max(0, Math.min(length, size - offset)));
    await file.read({ buffer, position: offset });
    return buffer;
  };
  const refuse = (cause: unknown): never => {
    throw badInput(`Cannot read the weights in ${name}: ${(cause as Error).message.replace(/\.$/, '')}.`, cause);
  };
  const places = await (
    name.endsWith('.safetensors') ? placesInSafetensors(readAt) : placesInPickle(path, readAt)
  ).catch((error: unknown) => file.close().then(() => refuse(error)));
  return {
    has: (wanted) => places.has(wanted),
    async read(names) {
      const place = names.map((wanted) => places.get(wanted)).find(Boolean);
      if (!place) throw badInput(`${name} has no ${names[0]}, which its config.json calls for.`);
      const values = await readValues(readAt, place).catch(refuse);
      return { shape: place.shape, values };
    },
    [Symbol.asyncDispose]: () => file.close(),
  };
}

async function placesInSafetensors(readAt: ReadAt): Promise<Map<string, Place>> {
  const length = Number((await readAt(0, 8)).readBigUInt64LE());
  const header = await readAt(8, length);
  if (header.length < length) throw new RangeError('it is cut short or is not safetensors');
  const entries = JSON.parse(header.toString()) as Record<
    string,
    { dtype: string; shape: number[]; data_offsets?: number[] }
  >;
  return new Map(
    Object.entries(entries).flatMap(([name, { dtype, shape, data_offsets: offsets }]) =>
      offsets ? [[name, { type: dtype, shape, offset: 8 + length + offsets[0] }]] : [],
    ),
  );
}
