/** Of a line, or of a sentence in a format that has no lines. In UTF-16 units. */
export const MAX_LINE_LENGTH = 1_000_000;
/** Of elements, in XML and SGML. */
export const MAX_DEPTH = 100;

/** Such as "the limit of 1,000 characters". */
export function theLimit(limit: number, unit: string): string {
  return `the limit of ${limit.toLocaleString('en')} ${unit}`;
}
