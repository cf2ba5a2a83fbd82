// The package ships no types. These cover what we use.
declare module 'usfm-js' {
  export interface VerseObject {
    tag?: string;
    /** Scripture stands in `text`, and most other things in `content`. */
    text?: string;
    content?: string;
    nextChar?: string;
    children?: VerseObject[];
  }

  export interface Book {
    /** Verses are found by their chapter, and then by their number or range. */
    chapters: Record<string, Record<string, { verseObjects: VerseObject[] }>>;
  }

  const usfm: { toJSON(text: string): Book };
  export default usfm;
}
