// White space as Python has it. JavaScript's `\s` adds U+FEFF, and lacks U+001C to U+001F and U+0085.
const SPACE = '\\p{White_Space}\\x1c-\\x1f';

const word = new RegExp(`[^${SPACE}]+`, 'gu');
const character = new RegExp(`[^${SPACE}]`, 'gu');
const leading = new RegExp(`^[${SPACE}]+`, 'u');
// Without the look-behind, a long run of spaces inside a line would take quadratic time.
const trailing = new RegExp(`(?<![${SPACE}])[${SPACE}]+$`, 'u');

export const wordsOf = (text: string): string[] => text.match(word) ?? [];
/** Gives the code points that are not white space. */
export const charactersOf = (text: string): string[] => text.match(character) ?? [];
export const trimStart = (text: string): string => text.replace(leading, '');
export const trimEnd = (text: string): string => text.replace(trailing, '');
