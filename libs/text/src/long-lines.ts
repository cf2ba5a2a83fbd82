import { replaceSpans } from './protected-spans.ts';

/** A sentence that must be cut is cut to about the length of those that models are trained on. */
const PIECE_TOKENS = 32;
/** After a sentence, after a clause, before a word, before any character. */
const CUTS = [
  /[.!?…।؟]["'”’»)]?(?=\s)|[。！？][”’」]?/gu,
  /[,;:،](?=\s)|[，；：、]/gu,
  /\S(?=\s)/gu,
  /[^\0](?!\p{M})|\0(?!\0)|\p{M}(?=\p{M}{2})/gu,
];

/** A line that fits stays whole. A longer one gives a piece a sentence, cut further if need be; never in a placeholder. */
export function splitLine(line: string, maxTokens: number, countTokens: (text: string) => number): string[] {
  const split = (text: string, level: number): string[] => {
    const limit = level < 2 ? maxTokens : Math.min(maxTokens, PIECE_TOKENS);
    if (level === CUTS.length || countTokens(text) <= limit) return [text];
    const parts = cutAfter(text, CUTS[level]).flatMap((part) => split(part, level + 1));
    return level === 0 ? parts : pack(parts, Math.min(maxTokens, PIECE_TOKENS), countTokens);
  };
  return split(line, 0);
}

function cutAfter(text: string, pattern: RegExp): string[] {
  const hidden = replaceSpans(text, (placeholder) => '\0'.repeat(placeholder.length));
  const ends = [...Array.from(hidden.matchAll(pattern), (found) => found.index + found[0].length), text.length];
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
