import { readLines } from '../bytes/lines.ts';
import { badLine, type Entry, type Reading } from '../pair.ts';

const REMEDY = 'Write one object a line, such as {"en": "Yes", "de": "Ja"}.';

/** An object a line, whose keys are the languages: either its own, or those of its `translation`. */
export async function* readJsonLines(
  bytes: AsyncIterable<Uint8Array>,
  { name, encoding }: Reading,
): AsyncIterable<Entry> {
  let number = 0;
  for await (const line of readLines(bytes, name, encoding)) {
    number++;
    // This also drops the byte order mark that joining two files leaves.
    const json = line.trim();
    if (!json) continue;
    let row: unknown;
    try {
      row = JSON.parse(json);
    } catch (error) {
      throw badLine(name, number, `this line is not valid JSON (${(error as Error).message}). ${REMEDY}`, error);
    }
    if (!isObject(row)) throw badLine(name, number, `this line is not a JSON object. ${REMEDY}`);
    const fields = Object.entries(isObject(row.translation) ? row.translation : row).filter(
      ([key, value]) => key && (typeof value === 'string' || typeof value === 'number'),
    );
    const texts = fields.map(([, value]) => String(value));
    if (texts.some((text) => /\p{Surrogate}/u.test(text))) {
      throw badLine(name, number, 'a \\u escape gives only half of a character. Complete it, or remove it.');
    }
    yield { labels: fields.map(([key]) => key), texts };
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
