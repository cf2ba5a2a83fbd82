import { hideSpans } from './protected-spans.ts';

/** A sentence that must be cut is cut to about the length of those that models are trained on. */
const PIECE_TOKENS = 32;
/** The best cut is after a clause, the next best before a word, and the last resort before any character. */
const CUTS = [/[.!?,;:،፣](?:\s+|$)|[，；：、]/gu, /\S\s+/gu, /[^\0](?!\p{M})|\0(?!\0)|\p{M}(?=\p{M}{2})/gu];

/** Leaves a sentence whole if it fits. A longer one is cut into pieces that hold all of it, and never inside a span. */
export function cutToFit(sentence: string, maxTokens: number, countTokens: (text: string) => number): string[] {
  const pieceTokens = Math.min(maxTokens, PIECE_TOKENS);
  const cut = (text: string, level: number): string[] => {
    if (level === CUTS.length || countTokens(text) <= (level === 0 ? maxTokens : pieceTokens)) return [text];
    const parts = cutAfter(text, CUTS[level]).flatMap((part) => cut(part, level + 1));
    return pack(parts, pieceTokens, countTokens);
  };
  return cut(sentence, 0);
}

function cutAfter(text: string, pattern: RegExp): string[] {
  const ends = [
    ...Array.from(hideSpans(text).matchAll(pattern), (found) => found.index + found[0].length),
    text.length,
  ];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end)).filter(Boolean);
}

function pack(parts: string[], limit: number, countTokens: (text: string) => number): string[] {
  const packed: string[] = [];
  for (const part of parts) {
    if (packed.length > 0 && countTokens(packed[packed.length - 1] + part) <= limit) packed[packed.length - 1] += part;
    else packed.push(part);
  }
  return packed;
}
