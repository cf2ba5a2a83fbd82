import { extname } from 'node:path';
import { badInput } from '@macaronic/contracts';
import { readMo, readPo } from './formats/gettext.ts';
import { gunzip } from './bytes/gunzip.ts';
import { readJsonLines } from './formats/json-lines.ts';
import { MAX_LINE_LENGTH, theLimit } from './limits.ts';
import type { Entry, EntryReader, Languages, Pair, Reading } from './pair.ts';
import { findSides, type Places } from './languages/sides.ts';
import { readCsv, readTsv } from './tables/table.ts';
import { readXml } from './formats/xml-formats.ts';

/** By file ending. A new format is one more entry. */
const READERS = new Map<string, EntryReader>([
  ['.tsv', readTsv],
  ['.txt', readTsv],
  ['.csv', readCsv],
  ['.jsonl', readJsonLines],
  ['.ndjson', readJsonLines],
  ['.json', readJsonLines],
  ['.tmx', readXml],
  ['.xliff', readXml],
  ['.xlf', readXml],
  ['.xml', readXml],
  ['.po', readPo],
  ['.mo', readMo],
]);
const REMEMBERED_LABELS = 1000;
const SHOWN_LABELS = 12;

/** In lower case, with its dot and without `.gz`. */
export function endingOf(name: string): string {
  return extname(name.toLowerCase().replace(/\.gz$/, ''));
}

export function hasBilingualEnding(name: string): boolean {
  return READERS.has(endingOf(name));
}

export function readEntries(bytes: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const read = READERS.get(endingOf(reading.name));
  if (read) return read(gunzip(bytes, reading.name), reading);
  throw badInput(
    `${reading.name}: a file that holds both languages must end in one of ${[...READERS.keys()].join(', ')}. ` +
      'Save a spreadsheet as CSV. Give plain text or WMT SGML as two files, one a language.',
  );
}

/** The pairs of a file that holds both languages, plain or gzipped. */
export async function* readBilingual(
  bytes: AsyncIterable<Uint8Array>,
  reading: Reading & { readonly languages: Languages },
): AsyncIterable<Pair> {
  const { name, languages } = reading;
  const placesByLabels = new Map<string, Places>();
  const unmatched = new Set<string>();
  let entries = 0;
  let matched = 0;
  for await (const { labels, texts, skipped } of readEntries(bytes, reading)) {
    entries++;
    const key = labels.join('\0');
    let places = placesByLabels.get(key);
    if (!places) {
      if (placesByLabels.size === REMEMBERED_LABELS) placesByLabels.clear();
      places = findSides(labels, languages);
      placesByLabels.set(key, places);
      for (const label of labels) if (label && unmatched.size < SHOWN_LABELS) unmatched.add(label.slice(0, 40));
    }
    const [source, target] = places.map((place) => texts[place] ?? '');
    if (Math.max(source.length, target.length) > MAX_LINE_LENGTH) {
      throw badInput(`${name}: entry ${entries} is over ${theLimit(MAX_LINE_LENGTH, 'characters')}. Split it.`);
    }
    const whole = !places.includes(-1);
    if (whole) matched++;
    const reason = whole ? skipped : 'untranslated';
    yield reason ? { source, target, skipped: reason } : { source, target };
  }
  if (entries === 0 || matched > 0) return;
  throw badInput(
    `${name} has no entry in both ${languages.from} and ${languages.to}: it names ` +
      `${[...unmatched].map((label) => `"${label}"`).join(', ') || 'no language'}. ` +
      'Use another file, or correct the languages.',
  );
}
