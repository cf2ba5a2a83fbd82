// JSON and Parquet hold records, whose keys are like a table's header.
import { badInput } from '@macaronic/contracts';
import { findRowLanguages } from '../languages/sides.ts';
import type { Entry, Reading } from '../pair.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The languages are the record's own keys, or those of its `translation`, as in Hugging Face's datasets. */
export function entryOfRecord(record: Record<string, unknown>, { name, columns }: Reading): Entry {
  const fields = Object.entries(isRecord(record.translation) ? record.translation : record).filter(
    ([key, value]) => key && ['string', 'number', 'bigint'].includes(typeof value),
  );
  const labels = fields.map(([key]) => key);
  const texts = fields.map(([, value]) => String(value));
  if (columns) {
    const places = columns.map((column) => (typeof column === 'number' ? column - 1 : labels.indexOf(column)));
    if (places.every((place) => !(place in texts))) {
      throw badInput(`${name} has a record with the keys ${labels.join(', ')}, and none of the stated \`columns\`.`);
    }
    return { labels: ['source', 'target'], texts: places.map((place) => texts[place] ?? '') };
  }
  const byRow = findRowLanguages(labels);
  return byRow
    ? { labels: byRow.languages.map((place) => texts[place]), texts: byRow.texts.map((place) => texts[place]) }
    : { labels, texts };
}
