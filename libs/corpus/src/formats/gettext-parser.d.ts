// The package ships no types. These cover what we use.
declare module 'gettext-parser' {
  export interface Message {
    msgctxt?: string;
    msgid: string;
    msgid_plural?: string;
    msgstr?: string[];
    comments?: { flag?: string };
  }

  export interface Catalogue {
    charset: string;
    headers?: Record<string, string | undefined>;
    /** By context, then by msgid. */
    translations: Record<string, Record<string, Message>>;
  }

  export const po: { parse(text: string): Catalogue };
  export const mo: { parse(bytes: Buffer, defaultCharset: string): Catalogue };
}
