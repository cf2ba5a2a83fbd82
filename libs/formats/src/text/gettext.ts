import { Readable } from 'node:stream';
import { badInput } from '@macaronic/contracts';
import { mo, po, type Catalogue } from 'gettext-parser';
import { readLines } from './lines.ts';
import { sideOf, type Pair, type PairReading } from './pair.ts';

/** The parser needs a whole catalogue in memory. */
const MAX_MEBIBYTES = 64;
const MO_MAGIC = 0x950412de;

export async function* readPo(source: AsyncIterable<Uint8Array>, reading: PairReading): AsyncIterable<Pair> {
  const bytes = await readWhole(source, reading.name);
  // We decode, because the parser would turn bad bytes into U+FFFD. "CHARSET" is a template's unfilled blank.
  const declared = /^"Content-Type:[^"\n]*charset=(?!CHARSET)([\w-]+)/m.exec(bytes.toString('latin1'))?.[1];
  const lines: string[] = [];
  for await (const line of readLines(Readable.from([bytes]), reading.name, declared ?? reading.encoding)) {
    lines.push(line);
  }
  let catalogue: Catalogue;
  try {
    catalogue = po.parse(lines.join('\n'));
  } catch (error) {
    throw badInput(`${reading.name} is not a valid PO file. ${(error as Error).message}`, error);
  }
  yield* pairsOf(catalogue, reading);
}

export async function* readMo(source: AsyncIterable<Uint8Array>, reading: PairReading): AsyncIterable<Pair> {
  const bytes = await readWhole(source, reading.name);
  if (!isWholeMo(bytes))
    throw badInput(`${reading.name} is not a whole MO file. Compile it again, or use its PO file.`);
  const catalogue = mo.parse(bytes, reading.encoding || 'utf-8');
  for (const pair of pairsOf(catalogue, reading)) {
    if ((pair.source + pair.target).includes('\ufffd') && !bytes.includes('\ufffd')) {
      throw badInput(
        `${reading.name}: the entry "${pair.source}" is not valid ${catalogue.charset}. ` +
          'Correct the charset in its header or, if it names none, set `encoding`.',
      );
    }
    yield pair;
  }
}

function* pairsOf(catalogue: Catalogue, reading: PairReading): Iterable<Pair> {
  const reversed = translatedSide(catalogue, reading) === 'source';
  const messages = Object.values(catalogue.translations).flatMap((context) => Object.values(context));
  for (const { msgid, msgid_plural, msgstr = [], comments } of messages) {
    if (msgid === '') continue; // The header.
    const forms = [[msgid, msgstr[0] ?? '']];
    // Languages have one to six plural forms, and the last is the most general.
    if (msgid_plural && msgstr.length > 1) forms.push([msgid_plural, msgstr.at(-1)!]);
    for (const [original, translation] of forms) {
      const [source, target] = reversed ? [translation, original] : [original, translation];
      if (translation === '') yield { source, target, skipped: 'untranslated' };
      else if (/\bfuzzy\b/.test(comments?.flag ?? '')) yield { source, target, skipped: 'fuzzy' };
      else yield { source, target };
    }
  }
}

function translatedSide({ headers }: Catalogue, { name, languages }: PairReading): 'source' | 'target' {
  const language = headers?.Language;
  // With no header to go by, gettext's convention holds: the originals are English.
  if (!language) return sideOf('en', languages) === 'target' ? 'source' : 'target';
  const side = sideOf(language, languages);
  if (side) return side;
  throw badInput(
    `${name} holds translations into "${language}", but the languages are ${languages.from} and ${languages.to}. ` +
      'Use another file, or correct its Language header.',
  );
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
