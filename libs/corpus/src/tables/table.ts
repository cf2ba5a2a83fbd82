import { MAX_LINE_LENGTH } from '../limits.ts';
import { readLines } from '../bytes/lines.ts';
import { badLine, type Entry, type EntryReader, type Reading } from '../pair.ts';
import { findLayout, widthOf } from './layout.ts';
import { splitRows } from './rows.ts';

const SAMPLED_LINES = 200;

const TABS = { separator: '\t', quoted: false };
const [QUOTED_TABS, SEMICOLONS, COMMAS] = ['\t', ';', ','].map((separator) => ({ separator, quoted: true }));

export const readTsv: EntryReader = (bytes, reading) =>
  readTable(bytes, { guessable: [TABS], others: [QUOTED_TABS, SEMICOLONS, COMMAS] }, reading);

/** Where two separators fit equally well, the one that is rarer in sentences wins. */
export const readCsv: EntryReader = (bytes, reading) =>
  readTable(bytes, { guessable: [QUOTED_TABS, SEMICOLONS, COMMAS], others: [] }, reading);

async function* readTable(
  bytes: AsyncIterable<Uint8Array>,
  dialects: Parameters<typeof findLayout>[1],
  reading: Reading,
): AsyncIterable<Entry> {
  const { name } = reading;
  const lines = readLines(bytes, name, reading.encoding)[Symbol.asyncIterator]();
  try {
    const sample = await takeSample(lines);
    if (!sample.some((line) => line.trim())) return;
    const { dialect, start, header, labels, columns, width } = await findLayout(sample, dialects, reading);
    async function* fromStart(): AsyncIterable<string> {
      yield* sample.slice(start - 1);
      yield* { [Symbol.asyncIterator]: () => lines };
    }
    for await (const row of splitRows(fromStart(), dialect, name, start)) {
      const filled = widthOf(row);
      // The header comes again where files were joined.
      if (filled === 0 || header?.every((cell, column) => cell.trim() === (row.cells[column] ?? '').trim())) continue;
      if (filled > width) {
        const remedy = dialect.quoted
          ? `Enclose a sentence that holds ${JSON.stringify(dialect.separator)} in quotation marks`
          : 'Replace a tab inside a sentence by a space';
        const problem = `${filled} cells in a table of ${width} columns, so it is not clear which is the translation`;
        throw badLine(name, row.line, `${problem}. ${remedy}, or name every column in a header.`);
      }
      yield { labels, texts: columns.map((column) => row.cells[column] ?? '') };
    }
  } finally {
    await lines.return?.();
  }
}

async function takeSample(lines: AsyncIterator<string>): Promise<string[]> {
  const sample: string[] = [];
  for (let filled = 0, length = 0; filled < SAMPLED_LINES && length < MAX_LINE_LENGTH;) {
    const next = await lines.next();
    if (next.done) break;
    // Excel's "sep=;" is no row.
    sample.push(sample.length === 0 && /^sep=.$/.test(next.value) ? '' : next.value);
    length += next.value.length + 1;
    if (next.value) filled++;
  }
  return sample;
}
