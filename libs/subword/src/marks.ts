// While a line is prepared, each placeholder is one character, its mark. Marks are lone surrogates, which no text holds
// and which lower-casing, replacement rules and cutting all leave alone.
import { replacePlaceholders } from './placeholders.ts';

const FIRST_MARK = 0xdc00;
/** Placeholders past this many in a line share the last mark. */
export const MAX_MARKS = 1024;
export const MARK = /[\udc00-\udfff]/gu;
/** A mark with the quotes or brackets that hold nothing else. */
export const ENCLOSED_MARK = /["'„“‘‚«»([][\udc00-\udfff]["'“”‘’«»)\]]|[\udc00-\udfff]/gu;

export interface Masked {
  /** With marks for placeholders. */
  readonly text: string;
  /** By the number of their marks. */
  readonly placeholders: readonly string[];
}

export function markOf(number: number): string {
  return String.fromCharCode(FIRST_MARK + Math.min(number, MAX_MARKS - 1));
}

/** The number of the first mark in `text`, or -1. */
export function numberOf(text: string): number {
  const place = text.search(MARK);
  return place < 0 ? -1 : text.charCodeAt(place) - FIRST_MARK;
}

export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}

/** Numbers placeholders as they come. In a translation, those of its `source` keep the numbers that they have there. */
export function mask(line: string, source?: Masked): Masked {
  const placeholders = [...(source?.placeholders ?? [])];
  const unused = new Map<string, number[]>();
  for (const [number, placeholder] of placeholders.slice(0, MAX_MARKS).entries()) {
    unused.set(placeholder, [...(unused.get(placeholder) ?? []), number]);
  }
  const text = replacePlaceholders(wellFormed(line), (placeholder) =>
    markOf(unused.get(placeholder)?.shift() ?? placeholders.push(placeholder) - 1),
  );
  return { text, placeholders };
}

/** Takes out the marks from number `first` on, without running words together. */
export function dropMarks(text: string, first: number): string {
  return text.replace(ENCLOSED_MARK, (found: string, place: number) => {
    if (numberOf(found) < first) return found;
    return /^[\p{L}\p{N}]/u.test(text.slice(place + found.length, place + found.length + 2)) ? ' ' : '';
  });
}
