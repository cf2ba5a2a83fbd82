// Each function follows the case rules of a language, which it takes by its code.

/** In these languages, the capital of i is İ, and that of ı is I. */
const DOTTED_I = /^(tr|tur|az|aze|crh|gag)($|[-_])/i;

export function hasDottedI(language: string): boolean {
  return DOTTED_I.test(language);
}

export function lowerCase(text: string, language: string): string {
  return hasDottedI(language) ? text.toLocaleLowerCase('tr') : text.toLowerCase();
}

export function upperCase(text: string, language: string): string {
  return hasDottedI(language) ? text.toLocaleUpperCase('tr') : text.toUpperCase();
}

/** Puts the first letter in upper case, and leaves the others as they are. */
export function capitalise(text: string, language: string): string {
  return text.replace(/^./u, (first) => upperCase(first, language));
}

/** Says whether a text is written in capitals. Amid a script without case, a word in capitals is an abbreviation. */
export function isInCapitals(text: string): boolean {
  return /\p{Lu}{2}/u.test(text) && !/(?![ßºª])[\p{Ll}\p{Lo}]/u.test(text);
}
