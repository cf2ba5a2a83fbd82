import { ENCLOSED_PLACEHOLDER, PLACEHOLDER, placeholderNumber, type ProtectedText } from './placeholders.ts';
import { findSpans, orderedKind } from './protected-spans.ts';

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*/gu;
/** Enough of a placeholder's surroundings to tell whether it would run into them. */
const CONTEXT = 4;

/**
 * Gives `translation` each of its source's placeholders exactly once. One that the model did not write goes as far
 * through the translation's words as it stood through the source's, which takes no training.
 */
export function placePlaceholders(translation: string, source: ProtectedText): string {
  const written = new Set<number>();
  const text = translation.replace(/ ?[\udc00-\udfff]/gu, (found) => {
    const number = placeholderNumber(found);
    if (number >= source.spans.length || written.has(number)) return '';
    written.add(number);
    return found;
  });
  if (written.size === source.spans.length) return text.trim();

  const words = [...text.matchAll(WORD)];
  const sourceWords = [...source.text.matchAll(WORD)];
  const insertions = [...source.text.matchAll(ENCLOSED_PLACEHOLDER)]
    .filter(([found]) => !written.has(placeholderNumber(found)))
    .map(({ 0: found, index }) => {
      const before = source.text.slice(0, index);
      const after = source.text.slice(index + found.length);
      const left = /\s$/u.test(before) ? ' ' : '';
      const right = /^\s/u.test(after) ? ' ' : '';
      const isBare = (side: string): boolean => side.replace(ENCLOSED_PLACEHOLDER, '').trim() === '';
      if (isBare(before)) return { place: 0, text: found + right };
      if (isBare(after) || words.length === 0) return { place: text.length, text: left + found };
      const share = sourceWords.filter((word) => word.index < index).length / Math.max(1, sourceWords.length);
      const next = Math.round(share * words.length);
      // What clings to the following word, as an opening tag does, goes before a word; anything else, after one.
      const opens = next === 0 || (next < words.length && left && /^[\udc00-\udfff]*[\p{L}\p{N}]/u.test(after));
      if (opens) return { place: words[next].index, text: found + right };
      return { place: words[next - 1].index + words[next - 1][0].length, text: left + found };
    })
    .sort((a, b) => a.place - b.place);
  return insertions
    .reduceRight((whole, { place, text: inserted }) => whole.slice(0, place) + inserted + whole.slice(place), text)
    .trim();
}

/** Writes the source's placeholders for the marks of a text that has each once. */
export function restoreSpans(text: string, { spans: placeholders }: ProtectedText): string {
  const inOrder = new Map<number, string[]>();
  for (const placeholder of placeholders) {
    const kind = orderedKind(placeholder);
    if (kind >= 0) inOrder.set(kind, [...(inOrder.get(kind) ?? []), placeholder]);
  }
  const between = text.split(PLACEHOLDER);
  return (text.match(PLACEHOLDER) ?? []).reduceRight(
    (rest, mark, index) => {
      const own = placeholders[placeholderNumber(mark)];
      const placeholder = inOrder.get(orderedKind(own))?.pop() ?? own;
      // %1 before 0 would read as %10.
      const gap = (beside: string): string => (findSpans(beside).includes(placeholder) ? '' : ' ');
      const left = between[index].slice(-CONTEXT) + placeholder;
      const right = placeholder + rest.slice(0, CONTEXT);
      return between[index] + gap(left) + placeholder + gap(right) + rest;
    },
    between[between.length - 1],
  );
}

/** Judges by the two texts alone, and so trusts none of the steps between them. */
export function checkSpans(
  source: string,
  translation: string,
): { placeholders: number; intact: number; damaged: boolean } {
  const [expected, found] = [source, translation].map(findSpans);
  const left = new Map<string, number>();
  for (const placeholder of found) left.set(placeholder, (left.get(placeholder) ?? 0) + 1);
  const intact = expected.filter((placeholder) => {
    const count = left.get(placeholder) ?? 0;
    left.set(placeholder, count - 1);
    return count > 0;
  }).length;
  return { placeholders: expected.length, intact, damaged: intact < Math.max(expected.length, found.length) };
}
