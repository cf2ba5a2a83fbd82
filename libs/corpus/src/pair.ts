import { badInput, type MacaronicError } from '@macaronic/contracts';

export interface Pair {
  readonly source: string;
  readonly target: string;
  /** Why the file itself rules this pair out, such as "fuzzy". It is reported so that it can be counted. */
  readonly skipped?: string;
}

export interface Languages {
  readonly from: string;
  readonly to: string;
}

export interface Reading {
  /** What messages call the file. Its ending tells its format. */
  readonly name: string;
  /** Absent when the file is read to learn them. */
  readonly languages?: Languages;
  /** For a file that does not state its own. */
  readonly encoding?: string;
}

/** One sentence in all the languages that a file has for it. */
export interface Entry {
  /** The file's own name for each text's language or role. An empty one means "the other language". */
  readonly labels: readonly string[];
  readonly texts: readonly string[];
  readonly skipped?: string;
}

/** Reads one bilingual format from unpacked bytes. */
export type EntryReader = (bytes: AsyncIterable<Uint8Array>, reading: Reading) => AsyncIterable<Entry>;

export function badLine(name: string, line: number, problem: string, cause?: unknown): MacaronicError {
  return badInput(`${name}, line ${line}: ${problem}`, cause);
}
