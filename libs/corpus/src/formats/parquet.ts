import { badInput, MacaronicError } from '@macaronic/contracts';
import { readWhole } from '../bytes/whole.ts';
import type { Entry, Reading } from '../pair.ts';
import { entryOfRecord } from './records.ts';

const LIMIT = { mebibytes: 1024, kind: 'a Parquet file' };
/** One group of rows is unpacked at a time. */
const MAX_GROUP_MEBIBYTES = 512;
const MAX_GROUP_ROWS = 5_000_000;

/** Reads the rows of a Parquet file as records. */
export async function* readParquet(source: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const { name } = reading;
  // Most commands never need the library, so they do not wait for it to load.
  const [{ parquetMetadata, parquetReadObjects }, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const file = new Uint8Array(await readWhole(source, name, LIMIT)).buffer;
  try {
    const metadata = parquetMetadata(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      if (group.total_byte_size > MAX_GROUP_MEBIBYTES * 2 ** 20 || group.num_rows > MAX_GROUP_ROWS) {
        throw badInput(
          `${name} has a row group over the limit of ${MAX_GROUP_MEBIBYTES} MiB or ${MAX_GROUP_ROWS.toLocaleString('en')} rows. ` +
            'Write it with smaller groups.',
        );
      }
      const rowEnd = rowStart + Number(group.num_rows);
      for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        yield entryOfRecord(row, reading);
      }
      rowStart = rowEnd;
    }
  } catch (error) {
    if (error instanceof MacaronicError) throw error;
    throw badInput(`${name} is not a whole Parquet file (${(error as Error).message}). Copy it again.`, error);
  }
}
