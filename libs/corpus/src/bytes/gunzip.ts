import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { badInput } from '@macaronic/contracts';
import { peekForMarks } from './peek.ts';

const MAGIC = '1f8b';
/** Real text shrinks less than 10 times. */
const MAX_EXPANSION = 200;
/** A small file may be as repetitive as it likes. */
const UNCHECKED_BYTES = 8 * 2 ** 20;

/** Refuses an archive that is made to fill the memory or the disk. */
export function checkExpansion(name: string, packed: number, unpacked: number): void {
  if (unpacked <= UNCHECKED_BYTES || unpacked <= MAX_EXPANSION * packed) return;
  throw badInput(
    `${name} unpacks to more than ${MAX_EXPANSION} times its size, which is the limit. If you trust it, unpack it first.`,
  );
}

/** Unpacks gzip, which it knows by content and not by name. Anything else passes through. */
export async function* gunzip(source: AsyncIterable<Uint8Array>, name: string): AsyncIterable<Uint8Array> {
  const { head, bytes } = await peekForMarks(source, [MAGIC]);
  if (head.toString('hex', 0, 2) !== MAGIC) {
    yield* bytes;
    return;
  }
  // An error in either stream is thrown by the loop below, so the callback has nothing to do.
  const unpacker = pipeline(bytes, createGunzip({ chunkSize: 2 ** 16 }), () => {});
  let unpacked = 0;
  try {
    for await (const chunk of unpacker as AsyncIterable<Buffer>) {
      unpacked += chunk.length;
      checkExpansion(name, unpacker.bytesWritten, unpacked);
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    throw badInput(`${name} is a damaged or incomplete gzip file (${message}). Copy or pack it again.`, error);
  }
}
