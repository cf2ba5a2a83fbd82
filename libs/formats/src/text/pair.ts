export interface Pair {
  readonly source: string;
  readonly target: string;
  /** Why the file itself rules this pair out, such as "fuzzy". It is reported so that it can be counted. */
  readonly skipped?: string;
}

export interface PairReading {
  /** What messages call the file. Its ending tells its format. */
  readonly name: string;
  readonly languages: { readonly from: string; readonly to: string };
  /** For a file that does not state its own. */
  readonly encoding?: string;
}

/** Reads one bilingual format from unpacked bytes. */
export type PairReader = (bytes: AsyncIterable<Uint8Array>, reading: PairReading) => AsyncIterable<Pair>;

/** Which side a file's name for a language means: `EN`, `en-US` and `en_GB` all match `en`, but a full match wins. */
export function sideOf(label: string, { from, to }: PairReading['languages']): 'source' | 'target' | undefined {
  const whole = (tag: string): string => tag.trim().toLowerCase().replaceAll('_', '-');
  const primary = (tag: string): string => whole(tag).split(/[-@.]/)[0];
  for (const form of [whole, primary]) {
    if (form(label) === form(to)) return 'target';
    if (form(label) === form(from)) return 'source';
  }
  return undefined;
}
