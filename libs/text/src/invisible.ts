/** These only steer the layout: a soft hyphen, direction marks, and spaces and joiners of no width. */
export const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** Removes the characters that say nothing. ZWJ and ZWNJ stay, since they are a part of the spelling. */
export function removeInvisible(text: string): string {
  return text.replace(INVISIBLE, '');
}
