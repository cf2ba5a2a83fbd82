export const SPECIAL = { pad: 0, start: 1, end: 2, mask: 3 } as const;

/** The special tokens' names, by id. Text never encodes to them, because punctuation is split from words. */
export const SPECIAL_TOKENS = ['<pad>', '<s>', '</s>', '<mask>'];

/** The first id that is not special. The 256 byte tokens start here; characters and merges follow them. */
export const FIRST_TEXT_ID = SPECIAL_TOKENS.length;

/** The tokens that every vocabulary begins with. */
export const RESERVED_TOKENS = [
  ...SPECIAL_TOKENS,
  ...Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`),
];

/** A slot stands for a line's placeholder of that number. It has two tokens: without a space before it, and with one. */
export function slotTokens(slots: number): string[] {
  return Array.from({ length: slots }, (_, slot) => [`<slot${slot}>`, ` <slot${slot}>`]).flat();
}

/** Those that a vocabulary has are its last tokens. */
export function isSlotToken(token: string): boolean {
  return /^ ?<slot\d+>$/.test(token);
}
