import { Readable } from 'node:stream';
import { badInput } from '@macaronic/contracts';
import { mo, po, type Catalogue } from 'gettext-parser';
import { fit } from '../languages/labels.ts';
import { allLines, readLines } from '../bytes/lines.ts';
import type { Entry, Reading } from '../pair.ts';

/** The parser needs a whole catalogue in memory. */
const MAX_MEBIBYTES = 64;
const MO_MAGIC = 0x950412de;

export async function* readPo(source: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const bytes = await readWhole(source, reading.name);
  // We decode, because the parser would turn bad bytes into U+FFFD. "CHARSET" is a template's unfilled blank.
  const declared = /^"Content-Type:[^"\n]*charset=(?!CHARSET)([\w-]+)/m.exec(bytes.toString('latin1'))?.[1];
  const lines = await allLines(readLines(Readable.from([bytes]), reading.name, declared ?? reading.encoding));
  let catalogue: Catalogue;
  try {
    catalogue = po.parse(lines.join('\n'));
  } catch (error) {
    throw badInput(`${reading.name} is not a valid PO file. ${(error as Error).message}`, error);
  }
  yield* entriesOf(catalogue, reading);
}

export async function* readMo(source: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const bytes = await readWhole(source, reading.name);
  if (!isWholeMo(bytes))
    throw badInput(`${reading.name} is not a whole MO file. Compile it again, or use its PO file.`);
  const catalogue = mo.parse(bytes, reading.encoding || 'utf-8');
  for (const entry of entriesOf(catalogue, reading)) {
    if (entry.texts.join('').includes('\ufffd') && !bytes.includes('\ufffd')) {
      throw badInput(
        `${reading.name}: the entry "${entry.texts[0]}" is not valid ${catalogue.charset}. ` +
          'Correct the charset in its header or, if it names none, set `encoding`.',
      );
    }
    yield entry;
  }
}

function* entriesOf(catalogue: Catalogue, reading: Reading): Iterable<Entry> {
  const labels = labelsOf(catalogue, reading);
  const messages = Object.values(catalogue.translations).flatMap((context) => Object.values(context));
  for (const { msgid, msgid_plural, msgstr = [], comments } of messages) {
    if (msgid === '') continue; // The header.
    const forms = [[msgid, msgstr[0] ?? '']];
    // Languages have one to six plural forms, and the last is the most general.
    if (msgid_plural && msgstr.length > 1) forms.push([msgid_plural, msgstr.at(-1)!]);
    const fuzzy = /\bfuzzy\b/.test(comments?.flag ?? '');
    for (const texts of forms) {
      yield { labels, texts, skipped: texts[1] === '' ? 'untranslated' : fuzzy ? 'fuzzy' : undefined };
    }
  }
}

function labelsOf({ headers }: Catalogue, { languages }: Reading): string[] {
  if (headers?.Language) return ['', headers.Language];
  // With no header to go by, gettext's convention holds: the originals are English.
  return languages && fit('en', languages.to) ? ['en', ''] : ['source', 'target'];
}

/** The parser trusts the tables: it would cut strings short in a truncated file, and copy overlapping ones without end. */
function isWholeMo(bytes: Buffer): boolean {
  if (bytes.length < 20) return false;
  const littleEndian = bytes.readUInt32LE(0) === MO_MAGIC;
  const word = (offset: number): number => (littleEndian ? bytes.readUInt32LE(offset) : bytes.readUInt32BE(offset));
  if (word(0) !== MO_MAGIC) return false;
  let total = 0;
  for (const table of [word(12), word(16)]) {
    const end = table + 8 * word(8);
    if (end > bytes.length) return false;
    for (let row = table; row < end; row += 8) {
      total += word(row);
      if (word(row) + word(row + 4) > bytes.length) return false;
    }
  }
  return total <= bytes.length;
}

async function readWhole(source: AsyncIterable<Uint8Array>, name: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_MEBIBYTES * 2 ** 20) {
      throw badInput(`${name} is over the limit of ${MAX_MEBIBYTES} MiB for a gettext file. Split it into several.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
