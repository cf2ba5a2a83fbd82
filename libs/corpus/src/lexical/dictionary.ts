import { badInput } from '@macaronic/contracts';
import { parse, type CsvError } from 'csv-parse/sync';
import { readLines } from '../bytes/lines.ts';
import { findHeader, type Columns } from './dictionary-header.ts';

const SNIFFED_LINES = 1000;
export const MAX_DICTIONARY_ENTRIES = 2_000_000;
const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const BY_POSITION: Columns = { source: 0, target: 1, weight: 2 };

export interface DictionaryEntry {
  /** A word or a phrase, as the file spells it. */
  readonly source: string;
  readonly target: string;
  /** 1 unless the file gives one. */
  readonly weight: number;
}

export interface DictionaryOptions {
  /** Source and target, as codes. A header that names them chooses their columns. */
  readonly languages?: readonly string[];
  readonly encoding?: string;
}

interface Row {
  readonly line: number;
  readonly cells: string[];
}

/** The form in which a dictionary's words are matched. */
export function foldWord(word: string): string {
  return word.normalize().toLowerCase();
}

/** Rows of source, target and an optional weight, split by tabs, commas, semicolons or spaces; `a; b` lists alternatives. */
export async function readDictionary(
  bytes: AsyncIterable<Uint8Array>,
  name: string,
  { languages = [], encoding }: DictionaryOptions = {},
): Promise<DictionaryEntry[]> {
  const checkSize = (entries: number): void => {
    if (entries <= MAX_DICTIONARY_ENTRIES) return;
    throw badInput(
      `${name} has more than the limit of ${MAX_DICTIONARY_ENTRIES} entries. Keep those of frequent words.`,
    );
  };
  const lines: string[] = [];
  for await (const line of readLines(bytes, name, encoding)) checkSize(lines.push(line.normalize()));
  const separator = findSeparator(lines);
  const rows = splitRows(lines, separator, name).filter(({ cells }) => cells.some(Boolean));
  const header = findHeader(
    rows.map(({ cells }) => cells),
    languages,
  );
  const columns = header?.columns ?? BY_POSITION;
  const start = header ? header.row + 1 : rows.findIndex(({ cells }) => cells.length > 1);

  let size = 0;
  const entries = (start < 0 ? [] : rows.slice(start)).flatMap(({ line, cells }) => {
    const refuse = (problem: string): never => {
      throw badInput(`${name}, line ${line}: ${problem}`);
    };
    const [source = '', target = '', weight = ''] = [columns.source, columns.target, columns.weight].map(
      (at) => cells[at],
    );
    const weighted = NUMBER.test(weight);
    if (cells.length === 1) refuse(`"${cells[0]}" stands alone. Add its translation, separated as in the other lines.`);
    if (separator === ' ' && !header && cells.length > (weighted ? 3 : 2)) {
      refuse('more than two words, so it is not clear where the translation starts. Separate phrases by tabs.');
    }
    if (header && weight && !weighted) refuse(`the weight "${weight}" is not a number. Correct it, or leave it empty.`);
    const value = weighted ? Number(weight.replace(',', '.')) : 1;
    if (!Number.isFinite(value)) refuse(`the weight ${weight} is too large. Correct it, or leave it empty.`);
    const [sources, targets] = [source, target].map(alternatives);
    size += sources.length * targets.length;
    checkSize(size);
    return sources.flatMap((source) => targets.map((target) => ({ source, target, weight: value })));
  });
  if (entries.length === 0) throw badInput(`${name} has no entries. Each line needs a word and its translation.`);
  return entries;
}

/** A tab if most lines have one; else a comma or semicolon that most have, whichever more often comes first. */
function findSeparator(lines: readonly string[]): string {
  const sample = lines
    .slice(0, SNIFFED_LINES)
    .filter((line) => line.trim())
    .map((line) => (line.includes('\t') ? '\t' : line.replace(/"[^"]*"| \d+,\d+\s*$/g, '')));
  const count = (pattern: RegExp): number => sample.filter((line) => pattern.test(line)).length;
  if (2 * count(/\t/) >= sample.length) return '\t';
  if (2 * Math.max(count(/,/), count(/;/)) <= sample.length) return ' ';
  return count(/^[^,]*;/) > count(/^[^;]*,/) ? ';' : ',';
}

function splitRows(lines: readonly string[], separator: string, name: string): Row[] {
  // Outside CSV, a quotation mark is text, unless the file quotes every cell.
  const allQuoted = lines.every((line) => /^("[^\t]+"\t|\t)*("[^\t]+")?$/.test(line));
  if (separator === ' ' || (separator === '\t' && !allQuoted)) {
    const split = (line: string): string[] =>
      separator === '\t' ? line.split('\t') : line.trim().split(/(?<!\S;|[ \t])[ \t]+/);
    return lines.map((text, index) => ({ line: index + 1, cells: split(text).map((cell) => cell.trim()) }));
  }
  const rows: Row[] = [];
  const keep = (cells: string[], { lines: line }: { lines: number }): null => {
    rows.push({ line, cells: cells.map((cell) => cell.trim().replace(/\s*\n\s*/g, ' ')) });
    return null;
  };
  try {
    const options = { relax_column_count: true, relax_quotes: true, ltrim: true };
    parse(lines.join('\n'), { ...options, delimiter: separator, record_delimiter: '\n', on_record: keep });
  } catch (error) {
    const line = (rows.at(-1)?.line ?? 0) + 1;
    throw badInput(
      `${name}, line ${line}: this is not valid CSV (${(error as CsvError).message}). Check its quotes.`,
      error,
    );
  }
  return rows;
}

/** A semicolon that does not stand between two things is itself the text. An empty cell has none. */
function alternatives(cell: string): string[] {
  const parts = cell
    .split(';')
    .map((part) => part.trim())
    .filter(Boolean);
  return parts.length > 1 ? parts : [cell].filter(Boolean);
}
