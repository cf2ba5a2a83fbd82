// Many public models come only as PyTorch's pickles. A pickle is a program that calls functions by name. Here the few
// names that describe tensors stand for functions of ours, and any other name is refused, so none of its code runs.
import pickle from 'pickleparser';
import { openPromise } from 'yauzl';
import { VALUE_BYTES, type Place, type ReadAt } from './place.ts';

/** The pickles hold only names and shapes, so they end well within this many bytes. */
const MAX_PICKLE_BYTES = 2 ** 24;
/** A file of the older kind begins with the pickle of this number. */
const MAGIC = '80028a0a6cfc9c46f9206aa850192e';
const STORAGE_TYPES = new Map([
  ['torch.FloatStorage', 'F32'],
  ['torch.HalfStorage', 'F16'],
  ['torch.BFloat16Storage', 'BF16'],
]);

interface Storage {
  readonly type: keyof typeof VALUE_BYTES;
  readonly key: string;
}

/** A tensor is a view of a storage, from the value `first` on. */
interface View extends Pick<Place, 'shape' | 'strides'> {
  readonly storage: Storage;
  readonly first: number;
}

const FUNCTIONS = new Map<string, (...values: never[]) => unknown>([
  ['collections.OrderedDict', () => new Map()],
  ['torch._utils._rebuild_parameter', (view: View) => view],
  [
    'torch._utils._rebuild_tensor_v2',
    (storage: Storage, first: number, shape: number[], strides: number[]): View => ({ storage, first, shape, strides }),
  ],
]);

const parser = new pickle.Parser({
  unpicklingTypeOfDictionary: 'Map',
  nameResolver: {
    resolve(module, name) {
      const whole = `${module}.${name}`;
      const known = STORAGE_TYPES.has(whole) ? () => STORAGE_TYPES.get(whole) : FUNCTIONS.get(whole);
      if (!known) throw new RangeError(`it asks to run ${whole.slice(0, 80)}, and no pickle's code is run`);
      return known as () => unknown;
    },
  },
  persistentResolver: {
    resolve(id): Storage {
      const [, typeOf, key] = id as unknown as [string, () => Storage['type'], string];
      return { type: typeOf(), key };
    },
  },
});

/** Finds the tensors of a file that `torch.save` wrote. */
export async function placesInPickle(path: string, readAt: ReadAt): Promise<Map<string, Place>> {
  const isZip = (await readAt(0, 2)).toString() === 'PK';
  const { views, starts } = await (isZip ? readZip(path, readAt) : readPlain(readAt));
  return new Map(
    Array.from(views, ([name, { storage, first, shape, strides }]) => {
      const offset = starts.get(storage.key)! + first * VALUE_BYTES[storage.type];
      return [name, { type: storage.type, offset, shape, strides }];
    }),
  );
}

interface Contents {
  readonly views: Map<string, View>;
  /** Each storage's values begin at this byte of the file. */
  readonly starts: Map<string, number>;
}

/** Since PyTorch 1.6, the file is a zip of one pickle and each storage, with none of them compressed. */
async function readZip(path: string, readAt: ReadAt): Promise<Contents> {
  const zip = await openPromise(path, { autoClose: false });
  const starts = new Map<string, number>();
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.compressionMethod !== 0) throw new RangeError('it was packed again');
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      starts.set(entry.fileName.split('/').at(-1)!, fileDataStart);
    }
  } finally {
    zip.close();
  }
  return { views: parser.parse(await readAt(starts.get('data.pkl')!, MAX_PICKLE_BYTES)), starts };
}

/** Before that, it was a magic number, four pickles, and then each storage after its number of values. */
async function readPlain(readAt: ReadAt): Promise<Contents> {
  const reader = new pickle.BufferReader(await readAt(0, MAX_PICKLE_BYTES));
  if (Buffer.from(reader.bytes(MAGIC.length / 2)).toString('hex') !== MAGIC)
    throw new RangeError('PyTorch did not write it');
  const [, , views, keys] = Array.from({ length: 4 }, () => parser.read(reader)) as [
    version: unknown,
    machine: unknown,
    Map<string, View>,
    string[],
  ];
  const types = new Map(Array.from(views.values(), ({ storage }) => [storage.key, storage.type]));
  const starts = new Map<string, number>();
  let offset = reader.position;
  for (const key of keys) {
    starts.set(key, offset + 8);
    offset += 8 + Number((await readAt(offset, 8)).readBigUInt64LE()) * VALUE_BYTES[types.get(key)!];
  }
  return { views, starts };
}
