// Works out from a table's first lines how it is separated, where it starts and which columns hold what.
import { badInput } from '@macaronic/contracts';
import { fit, languagesNamed, scriptOf } from '../languages/labels.ts';
import { badLine, type Reading } from '../pair.ts';
import { findSides, roleOf } from '../languages/sides.ts';
import { splitRows, type Dialect, type Row } from './rows.ts';

/** A title may take a few rows. */
const HEADER_ROWS = 10;
const HEADER_CELLS = 1000;
/** An optional column of a TSV file is filled at least this often. Anything rarer is a stray tab. */
const OPTIONAL_SHARE = 0.1;

export interface Layout {
  readonly dialect: Dialect;
  /** The line of the header, or of the first row. */
  readonly start: number;
  readonly header?: readonly string[];
  readonly labels: readonly string[];
  /** Where each label's text is. */
  readonly columns: readonly number[];
  /** No row has text further right. */
  readonly width: number;
}

interface Sample {
  readonly dialect: Dialect;
  /** None is empty. */
  readonly rows: Row[];
  readonly error?: Error;
}

/** A header may reveal any of the dialects. Without one, only `guessable` ones are tried. */
export async function findLayout(
  lines: readonly string[],
  dialects: { readonly guessable: readonly Dialect[]; readonly others: readonly Dialect[] },
  reading: Reading,
): Promise<Layout> {
  const samples: Sample[] = [];
  for (const dialect of [...dialects.guessable, ...dialects.others]) {
    samples.push(await sampleOf(lines, dialect, reading.name));
    const layout = underHeader(samples.at(-1)!, reading);
    if (layout) return layout;
  }
  const guesses = samples.slice(0, dialects.guessable.length);
  const [best] = guesses.toSorted((a, b) => regularity(b) - regularity(a));
  if (regularity(best) > 0) return withoutHeader(best, reading);
  throw (
    guesses.find(({ error }) => error)?.error ??
    badInput(
      `${reading.name} does not have two columns. Separate a sentence from its translation by a tab ` +
        '(in a .csv file, by a comma or a semicolon), or give two line-aligned files, one a language.',
    )
  );
}

async function sampleOf(lines: readonly string[], dialect: Dialect, name: string): Promise<Sample> {
  const rows: Row[] = [];
  try {
    for await (const row of splitRows(lines, dialect, name)) if (widthOf(row) > 0) rows.push(row);
  } catch (error) {
    // The dialect is wrong, or the sample ends inside a cell. A true fault will be met again.
    return { dialect, rows, error: error as Error };
  }
  return { dialect, rows };
}

function underHeader({ dialect, rows }: Sample, { languages }: Reading): Layout | undefined {
  for (const [index, row] of rows.slice(0, HEADER_ROWS).entries()) {
    if (row.cells.length > HEADER_CELLS) continue;
    const columns = row.cells.flatMap((cell, column) => (cell.trim() ? [column] : []));
    const cells = columns.map((column) => row.cells[column].trim());
    // Further down than the first row of several cells, "it" and "es" are a word and its translation.
    const mayBeCodes = index === rows.findIndex(isWide) || cells.some((cell) => cell.length > 3);
    const namesTwo = !languages && mayBeCodes && languagesNamed(cells).length > 1;
    // In "English, Translation", the translation is into the other language.
    const labels = cells.length === 2 && cells.some((cell) => roleOf(cell) < 0) ? cells.map(blankRole) : cells;
    const namesOne = !languages && labels.includes('') && languagesNamed(labels).length > 0;
    if (!namesTwo && !namesOne && findSides(labels, languages).includes(-1)) continue;
    const width = Math.max(row.cells.length, dialect.quoted ? 0 : optionalWidth(rows.slice(index + 1)));
    return { dialect, start: row.line, header: row.cells, labels, columns, width };
  }
  return undefined;
}

function withoutHeader({ dialect, rows }: Sample, reading: Reading): Layout {
  refuseForeignHeader(rows.find(isWide) ?? rows[0], reading);
  const width = dialect.quoted ? usualWidth(rows) : optionalWidth(rows);
  // Row numbers, ids and scores hold no letter. The first row is passed over, in case it is an unknown header.
  const body = rows.filter(isWide).slice(rows.filter(isWide).length > 2 ? 1 : 0);
  const all = Array.from({ length: Math.min(width, HEADER_CELLS) }, (_, column) => column);
  const worded = all.filter((column) => body.some(({ cells }) => /\p{L}/u.test(cells[column] ?? '')));
  const columns = worded.length > 1 ? worded.slice(0, 2) : [0, 1];
  if (isReversed(body, columns, reading)) columns.reverse();
  return { dialect, start: rows[0].line, labels: ['source', 'target'], columns, width };
}

/** Where the languages have different scripts, the text itself tells which column is which. */
function isReversed(rows: readonly Row[], [first, second]: readonly number[], { languages }: Reading): boolean {
  const [from, to] = languages ? [scriptOf(languages.from), scriptOf(languages.to)] : [];
  if (!from || !to) return false;
  const reversed = rows.filter(({ cells }) => {
    const left = cells[first] ?? '';
    const right = cells[second] ?? '';
    return to.test(left) && from.test(right) && !(from.test(left) && to.test(right));
  });
  return 2 * reversed.length > rows.length;
}

/** Reading such a table by position could swap the languages, or train on a third. */
function refuseForeignHeader({ line, cells }: Row, { name, languages }: Reading): void {
  if (!languages) return;
  const { from, to } = languages;
  const labels = cells.slice(0, HEADER_CELLS).filter((cell) => cell.trim());
  // "English" beside "Englisch" is a pair.
  const ours = labels.filter((label) => fit(label, from, to) > 1 || fit(label, to, from) > 1);
  if (ours.length !== 1 && languagesNamed(labels).length < 2) return;
  const shown = labels.slice(0, 6).map((label) => `"${label.trim().slice(0, 40)}"`);
  throw badLine(
    name,
    line,
    `this looks like a header (${shown.join(', ')}), but it does not name both ${from} and ${to}. ` +
      `Start the file with a header that calls the two columns ${from} and ${to}.`,
  );
}

/** How many rows are equally wide, or 0 if most have one cell. */
function regularity({ rows }: Sample): number {
  const width = usualWidth(rows);
  if (2 * rows.filter(({ cells }) => cells.length > 1).length < rows.length) return 0;
  return rows.filter(({ cells }) => cells.length === width).length;
}

/** The commonest number of cells above one; the smaller, in a tie. */
function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a) || a - b)[0] ?? 2;
}

function optionalWidth(rows: readonly Row[]): number {
  const widths = rows.map(widthOf).sort((a, b) => b - a);
  return Math.max(2, widths[Math.floor(OPTIONAL_SHARE * widths.length)] ?? 0);
}

/** Up to the last cell that holds text. */
export function widthOf({ cells }: Row): number {
  return cells.findLastIndex((cell) => cell.trim()) + 1;
}

const isWide = ({ cells }: Row): boolean => cells.filter((cell) => cell.trim()).length > 1;
const blankRole = (label: string): string => (roleOf(label) < 0 ? label : '');
