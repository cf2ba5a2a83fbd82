// With inline case marks, a word is spelled in lower case and one token after it says what its capitals were. So House,
// house and HOUSE share their sub-words. The marks are two of Unicode's non-characters, which no text holds.
import { capitalise, lowerCase, upperCase } from '@macaronic/text';
import { LETTER } from './words.ts';

export const CAPITALISED = '\ufdd2';
export const IN_CAPITALS = '\ufdd3';

const MARK = /[\ufdd2\ufdd3]/g;
const MARKED_WORD = new RegExp(`(?<!${LETTER}['’]?)(${LETTER}(?:['’]?${LETTER})*)(${MARK.source})`, 'gu');

export function isCaseMark(text: string): boolean {
  return text === CAPITALISED || text === IN_CAPITALS;
}

/** Gives a word in lower case, and its mark. A word of mixed case, such as iPhone, stays as it is. */
export function markCase(word: string, language: string): string[] {
  const body = word.trimStart();
  if (!/^\p{Lu}/u.test(body)) return [word];
  const lower = lowerCase(body, language);
  const spaced = word.slice(0, -body.length) + lower;
  if (capitalise(lower, language) === body) return [spaced, CAPITALISED];
  return upperCase(lower, language) === body ? [spaced, IN_CAPITALS] : [word];
}

/** Gives each marked word of a text its capitals. A mark that follows no word is dropped. */
export function applyCaseMarks(text: string, language: string): string {
  if (!text.includes(CAPITALISED) && !text.includes(IN_CAPITALS)) return text;
  const apply = (_: string, word: string, mark: string): string =>
    mark === IN_CAPITALS ? upperCase(word, language) : word.replace(/\p{L}/u, (first) => upperCase(first, language));
  return text.replace(MARKED_WORD, apply).replace(MARK, '');
}

/** Does the same for a text that is in pieces, which stay apart. A mark's own piece becomes empty. */
export function casePieces(pieces: readonly string[], language: string): string[] {
  let rest = applyCaseMarks(pieces.join(''), language);
  return pieces.map((piece, index) => {
    const cased = index === pieces.length - 1 ? rest : rest.slice(0, isCaseMark(piece) ? 0 : piece.length);
    rest = rest.slice(cased.length);
    return cased;
  });
}
