import { badInput } from '@macaronic/contracts';
import { gunzip } from '../bytes/gunzip.ts';
import { readLines } from '../bytes/lines.ts';
import { peek } from '../bytes/peek.ts';
import type { Vectors } from '@macaronic/formats';
import { binaryRows, textRows, type Header } from './vector-rows.ts';

const SNIFFED_BYTES = 4096;
const MAX_DIMENSIONS = 4096;
const FASTTEXT_MODEL = 'ba164f2f';

export interface VectorFile extends Vectors {
  /** What the user should know about rows that were left out. */
  readonly warnings: string[];
}

/** Reads the first `maxWords` of word2vec's text or binary format, fastText's .vec or GloVe's, plain or gzipped. */
export async function readVectorFile(
  source: AsyncIterable<Uint8Array>,
  name: string,
  maxWords: number,
): Promise<VectorFile> {
  const { head, bytes } = await peek(gunzip(source, name), SNIFFED_BYTES);
  if (head.toString('hex', 0, 4) === FASTTEXT_MODEL) throw badInput(`${name} is a fastText model. Use its .vec file.`);
  const header: Header = {};
  const rows = isBinary(head) ? binaryRows(bytes, name, header) : textRows(readLines(bytes, name), name, header);

  const vectors = new Map<string, Float32Array>();
  const warnings: string[] = [];
  let seen = 0;
  for await (const { word, values } of rows) {
    if (values.length > MAX_DIMENSIONS)
      throw badInput(`${name} has more than the limit of ${MAX_DIMENSIONS} dimensions.`);
    if (vectors.size === maxWords) {
      warnings.push(`Only the first ${maxWords} words of ${name} are used.`);
      break;
    }
    seen++;
    if (!vectors.has(word.normalize())) vectors.set(structuredClone(word.normalize()), values);
  }
  if (seen === 0) throw badInput(`${name} has no vectors. Each line needs a word and its values, split by spaces.`);
  if (vectors.size < maxWords && seen < (header.rows ?? 0)) {
    warnings.push(`${name} promises ${header.rows} rows but has ${seen}. It may be cut short.`);
  }
  if (seen > vectors.size) warnings.push(`${name} repeats a word in ${seen - vectors.size} rows; the first is kept.`);

  const all = [...vectors.values()];
  const dimensions = all[0].length;
  const values = new Float32Array(all.length * dimensions);
  all.forEach((row, index) => values.set(row, index * dimensions));
  return { tokens: [...vectors.keys()], dimensions, values, warnings };
}

/** Both of word2vec's formats begin with the same line of text, but raw floats soon include a control byte. */
function isBinary(head: Buffer): boolean {
  const start = head.subarray(0, SNIFFED_BYTES);
  return /^\d+ \d+\n/.test(start.toString('latin1')) && start.some((byte) => byte < 9 || (byte > 13 && byte < 32));
}

/** word2vec's text format, line by line. */
export function* vectorsToText({ tokens, dimensions, values }: Vectors): Iterable<string> {
  yield `${tokens.length} ${dimensions}\n`;
  for (const [row, token] of tokens.entries()) {
    const own = values.subarray(row * dimensions, (row + 1) * dimensions);
    yield `${token} ${Array.from(own, (value) => value.toFixed(6)).join(' ')}\n`;
  }
}
