import { isUtf8 } from 'node:buffer';
import { badInput } from '@macaronic/contracts';

const HEADER = /^\s*(\d+)[ \t]+(\d+)\s*$/;
/** This also matches what is meant as a value but is none, so that the message can say so. */
const VALUE = /^[-+]?([.,]*\d[\d.,]*(e[-+]?\d+)?|nan|inf(inity)?)$/i;
const MAX_BINARY_ROW_BYTES = 2 ** 20;

/** A reader fills this in when it meets the file's header. */
export interface Header {
  rows?: number;
}

interface VectorRow {
  readonly word: string;
  readonly values: Float32Array;
}

/** Only a plain space or a tab separates: a word may be, or hold, any other kind of space. */
export async function* textRows(lines: AsyncIterable<string>, name: string, header: Header): AsyncIterable<VectorRow> {
  let number = 0;
  let dimensions: number | undefined;
  for await (const line of lines) {
    number++;
    const fields = line.split(/[ \t]+/);
    if (fields.at(-1) === '') fields.pop();
    if (!fields.some(Boolean)) continue;
    const sizes = dimensions === undefined ? HEADER.exec(line) : null;
    if (sizes) {
      header.rows = Number(sizes[1]);
      dimensions = Number(sizes[2]);
      continue;
    }
    const first = Math.max(1, fields.findLastIndex((field) => !VALUE.test(field)) + 1);
    const texts = fields.slice(first);
    const place = `${name}, line ${number}`;
    dimensions ??= texts.length;
    if (texts.length === 0)
      throw badInput(`${place}: expected a word and its values, split by spaces. Is this a file of vectors?`);
    if (texts.length !== dimensions) {
      throw badInput(`${place}: ${texts.length} values instead of ${dimensions}. Mend or remove the line.`);
    }
    const word = fields.slice(0, first).filter(Boolean).join(' ') || ' ';
    yield { word, values: finite(new Float32Array(texts.map(Number)), place, texts) };
  }
}

/** After the header, each row is a word, a space, little-endian floats and perhaps a line feed. */
export async function* binaryRows(
  bytes: AsyncIterable<Uint8Array>,
  name: string,
  header: Header,
): AsyncIterable<VectorRow> {
  let pending = Buffer.alloc(0);
  let dimensions: number | undefined;
  let number = 1;
  for await (const chunk of bytes) {
    pending = Buffer.concat([pending, chunk]);
    if (dimensions === undefined) {
      const end = pending.indexOf('\n');
      [header.rows, dimensions] = pending.toString('latin1', 0, end).split(' ').map(Number);
      pending = pending.subarray(end + 1);
    }
    for (; ; number++) {
      const space = pending.indexOf(' ');
      if (space < 0 || space + 4 * dimensions >= pending.length) break;
      const place = `${name}, row ${number}`;
      const word = pending.subarray(pending[0] === 0x0a ? 1 : 0, space);
      if (!isUtf8(word))
        throw badInput(`${place}: the word is not UTF-8. Save the vectors again, with words in UTF-8.`);
      const end = space + 1 + 4 * dimensions;
      const values = new Float32Array(new Uint8Array(pending.subarray(space + 1, end)).buffer);
      yield { word: word.toString(), values: finite(values, place, values) };
      pending = pending.subarray(end);
    }
    if (pending.length > MAX_BINARY_ROW_BYTES) break;
  }
  if (pending.toString('latin1').trim()) {
    throw badInput(`${name}, row ${number}: the file is cut short or damaged. Copy it again.`);
  }
}

function finite(values: Float32Array, place: string, written: ArrayLike<string | number>): Float32Array {
  const bad = values.findIndex((value) => !Number.isFinite(value));
  if (bad < 0) return values;
  throw badInput(`${place}: value ${bad + 1} is ${written[bad]}, not a finite number such as 0.25. Mend or remove it.`);
}
