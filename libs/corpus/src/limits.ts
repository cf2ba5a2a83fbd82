/** A line may have this many UTF-16 units, and so may a sentence in a format that has no lines. */
export const MAX_LINE_LENGTH = 1_000_000;
/** The elements of XML and SGML may nest this deep. */
export const MAX_DEPTH = 100;

/** Gives words such as "the limit of 1,000 characters". */
export function theLimit(limit: number, unit: string): string {
  return `the limit of ${limit.toLocaleString('en')} ${unit}`;
}
