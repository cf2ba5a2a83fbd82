import { findSpans, isTag } from './protected-spans.ts';
import type { Range } from './scripts.ts';
import { findTagPairs } from './tag-pairs.ts';

const LIST_MARKER = /^(?:[-*+•>]|#{1,6})(?=\s)/;

/** Takes off what is no part of a sentence: an indent, a list's marker, emoji, and tags at its ends. */
export function peel(text: string): { before: string; body: string; after: string } {
  const spans = findSpans(text);
  const partners = new Map<Range, Range>();
  for (const { open, close } of findTagPairs(spans)) partners.set(open, close).set(close, open);
  const isDecoration = (span: Range | undefined): boolean =>
    span !== undefined && !partners.has(span) && (isTag(span.text) || /^[^\0-\x7f]/u.test(span.text));
  const marker = LIST_MARKER.exec(text.trimStart())?.[0] ?? '';
  let start = text.length - text.trimStart().length + marker.length;
  let end = text.length;
  for (;;) {
    while (start < end && /\s/.test(text[start])) start++;
    while (start < end && /\s/.test(text[end - 1])) end--;
    const first = spans.at(0)?.start === start ? spans[0] : undefined;
    const last = spans.at(-1)?.end === end ? spans.at(-1) : undefined;
    const enclosesAll = first !== undefined && last !== undefined && partners.get(first) === last;
    if (enclosesAll || isDecoration(first)) start = spans.shift()!.end;
    if (enclosesAll || (isDecoration(last) && spans.length > 0)) end = spans.pop()!.start;
    if (!enclosesAll && !isDecoration(first) && !isDecoration(last)) break;
  }
  return { before: text.slice(0, start), body: text.slice(start, end), after: text.slice(end) };
}
