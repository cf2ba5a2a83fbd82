// A catalogue says which language it is for, and can tell a reviewer about each new translation.
import { fit } from '@macaronic/corpus';
import type { DocumentContext, Segment } from './draft.ts';

/** Says where a message's translations came from, how sure the least sure of them is, and which checks they failed. */
export function reviewNote(segments: readonly Segment[]): string {
  const translations = segments.map(({ translated }) => translated);
  const confidence = Math.min(...translations.map((translation) => translation.confidence));
  const flags = [...new Set(translations.flatMap((translation) => translation.flags))];
  const origin = isFromMemory(segments) ? 'from the memory' : `from the model, confidence ${confidence.toFixed(2)}`;
  return flags.length > 0 ? `${origin}, flags: ${flags.join(', ')}` : origin;
}

export function isFromMemory(segments: readonly Segment[]): boolean {
  return segments.every(({ translated }) => translated.origin === 'memory');
}

/** Warns if a file states another target language than the one that is written into it. */
export function checkTargetLanguage(stated: string, { name, direction, warn }: DocumentContext): void {
  if (fit(stated, direction.to) > 0) return;
  warn(`${name} says that its translations are in "${stated}", but the new ones are in ${direction.to}. Check --to.`);
}
