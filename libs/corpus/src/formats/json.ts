import { Readable } from 'node:stream';
import { badInput } from '@macaronic/contracts';
import { allLines, readLines } from '../bytes/lines.ts';
import { decode, InvalidBytes } from '../bytes/decode.ts';
import { peek } from '../bytes/peek.ts';
import { readWhole } from '../bytes/whole.ts';
import { badLine, type Entry, type Reading } from '../pair.ts';
import { isFence } from '../tables/rows.ts';
import { entryOfRecord, isRecord } from './records.ts';

const REMEDY = 'Write one object a line, such as {"en": "Yes", "de": "Ja"}, or one list of such objects.';
const LIST_LIMIT = { mebibytes: 256, kind: 'a JSON list (JSON Lines has no limit)' };
const PEEKED_BYTES = 256;
/** A list of objects starts so, in any encoding, once all but ASCII is taken out. */
const LIST_START = /^(?:```\w*)?\[(?:\{|\]|$)/;

/** Reads JSON Lines, or one JSON list of objects. */
export async function* readJson(source: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const { head, bytes } = await peek(source, PEEKED_BYTES);
  const isList = LIST_START.test(head.toString('latin1', 0, PEEKED_BYTES).replace(/[^!-~]/g, ''));
  yield* isList ? readList(bytes, reading) : readObjectLines(bytes, reading);
}

async function* readObjectLines(bytes: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  let number = 0;
  for await (const line of readLines(bytes, reading.name, reading.encoding)) {
    number++;
    // This also drops the byte order mark that joining two files leaves.
    const json = line.trim();
    if (!json || isFence(json)) continue;
    const refuse = (problem: string, cause?: unknown): Error => badLine(reading.name, number, problem, cause);
    yield entryOf(parse(json, 'this line', refuse), reading, 'this line', refuse);
  }
}

async function* readList(bytes: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const { name, encoding } = reading;
  const refuse = (problem: string, cause?: unknown): Error => badInput(`${name}: ${problem}`, cause);
  // The whole list may be on one line, so it is not read by lines.
  const pieces = await allLines(
    decode(Readable.from([await readWhole(bytes, name, LIST_LIMIT)]), encoding || 'utf-8'),
  ).catch((error: unknown) => {
    if (!(error instanceof InvalidBytes)) throw error;
    throw refuse(`it holds bytes that are not valid ${error.encoding.toUpperCase()}. Save it as UTF-8.`);
  });
  const json = pieces
    .join('')
    .trim()
    .replace(/^```\w*|```$/g, '');
  for (const [index, item] of (parse(json, 'this file', refuse) as unknown[]).entries()) {
    yield entryOf(item, reading, `item ${index + 1}`, refuse);
  }
}

function parse(json: string, what: string, refuse: (problem: string, cause: unknown) => Error): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw refuse(`${what} is not valid JSON (${(error as Error).message}). ${REMEDY}`, error);
  }
}

function entryOf(value: unknown, reading: Reading, what: string, refuse: (problem: string) => Error): Entry {
  if (!isRecord(value)) throw refuse(`${what} is not a JSON object. ${REMEDY}`);
  const entry = entryOfRecord(value, reading);
  if (entry.texts.some((text) => /\p{Surrogate}/u.test(text))) {
    throw refuse('a \\u escape gives only half of a character. Complete it, or remove it.');
  }
  return entry;
}
