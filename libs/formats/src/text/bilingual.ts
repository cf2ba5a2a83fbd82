import { extname } from 'node:path';
import { badInput } from '@macaronic/contracts';
import { readMo, readPo } from './gettext.ts';
import { gunzip } from './gunzip.ts';
import type { Pair, PairReader, PairReading } from './pair.ts';

/** By file ending. A new format is one more entry. */
const READERS = new Map<string, PairReader>([
  ['.po', readPo],
  ['.mo', readMo],
]);

/** The pairs of a file that holds both languages, plain or gzipped. An unknown format is refused at the call. */
export function readBilingual(bytes: AsyncIterable<Uint8Array>, reading: PairReading): AsyncIterable<Pair> {
  const read = READERS.get(extname(reading.name.toLowerCase().replace(/\.gz$/, '')));
  if (read) return read(gunzip(bytes, reading.name), reading);
  throw badInput(
    `${reading.name}: a file that holds both languages must end in one of ${[...READERS.keys()].join(', ')}. ` +
      'Otherwise give two line-aligned files, one a language.',
  );
}
