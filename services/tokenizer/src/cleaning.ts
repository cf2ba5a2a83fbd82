import { foldSpaces } from '@macaronic/subword';

/** These are the two sides of a pair: the source, then the target. */
export type Sides<T = string> = readonly [T, T];

/** A limit of 0 turns its rule off. */
export interface Limits {
  readonly maxWords: number;
  readonly maxLengthRatio: number;
}

/** Gives one spelling to what only differs in how it was saved. Joined files leave byte order marks in the middle. */
export function tidy(line: string): string {
  return foldSpaces(line.replaceAll('\ufeff', '').normalize('NFC'));
}

/** Counts the words of tidied text, which single spaces separate. */
export function countWords(sentence: string): number {
  let words = sentence ? 1 : 0;
  for (let space = sentence.indexOf(' '); space >= 0; space = sentence.indexOf(' ', space + 1)) words++;
  return words;
}

export function isTooLong(sentence: string, { maxWords }: Limits): boolean {
  return maxWords > 0 && countWords(sentence) > maxWords;
}

/** Counts characters, since one word of Nahuatl can be five of Spanish. */
export function isLopsided(pair: Sides, { maxLengthRatio }: Limits): boolean {
  const lengths = pair.map(countCharacters);
  return maxLengthRatio > 0 && Math.max(...lengths) > maxLengthRatio * Math.min(...lengths);
}

/** A Chinese character or a Hangul syllable says about as much as three letters, and counts so. */
function countCharacters(text: string): number {
  const occurrences = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const codePoints = text.length - occurrences(/[\u{10000}-\u{10ffff}]/gu);
  return codePoints + 2 * occurrences(/[\p{Script=Han}\p{Script=Hangul}]/gu);
}

/** Cuts an over-long line into pieces within the limit, after the end of a sentence where there is one. */
export function cutToLength(line: string, limits: Limits): string[] {
  if (!isTooLong(line, limits)) return [line];
  const words = line.split(' ');
  const pieces: string[] = [];
  for (let start = 0; start < words.length;) {
    const room = words.slice(start, start + limits.maxWords);
    const toSentenceEnd = room.findLastIndex((word) => /\p{Sentence_Terminal}["'\p{Pe}\p{Pf}\p{Pi}]?$/u.test(word)) + 1;
    const length = start + room.length < words.length && toSentenceEnd > 0 ? toSentenceEnd : room.length;
    pieces.push(room.slice(0, length).join(' '));
    start += length;
  }
  return pieces;
}
