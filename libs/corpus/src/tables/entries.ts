import { badLine, type Entry, type Reading } from '../pair.ts';
import type { Layout } from './layout.ts';
import { isNumber, widthOf, type Row } from './rows.ts';

/** Markdown draws this line under a table's header. */
const RULE = /^\s*:?-{2,}:?\s*$/;

/** Gives an entry for each row of a table, from its header or first row on. */
export async function* entriesOf(
  rows: AsyncIterable<Row> | Iterable<Row>,
  layout: Layout,
  reading: Reading,
): AsyncIterable<Entry> {
  const { header, labels, columns, languageColumns } = layout;
  const guessedColumns = header || reading.columns ? undefined : columns.map((column) => column + 1);
  for await (const row of rows) {
    const { line, cells } = row;
    // The header comes again where files were joined.
    const isHeader = header?.every((cell, column) => cell.trim() === (cells[column] ?? '').trim());
    if (isHeader || cells.every((cell) => !cell.trim() || (header && RULE.test(cell)))) continue;
    const problem = reading.terms ? problemOfTerm(row, layout) : problemOfPair(row, layout);
    if (problem) throw badLine(reading.name, line, problem);
    yield {
      labels: languageColumns?.map((column) => cells[column]?.trim() ?? '') ?? labels,
      texts: columns.map((column) => cells[column] ?? ''),
      weight: reading.terms ? weightOf(row, layout) : undefined,
      guessedColumns,
    };
  }
}

function problemOfPair(row: Row, { dialect, width }: Layout): string | undefined {
  const filled = widthOf(row);
  if (!dialect || filled <= width) return undefined;
  const remedy = dialect.quoted
    ? `Enclose a sentence that holds ${JSON.stringify(dialect.separator)} in quotation marks`
    : 'Replace a tab inside a sentence by a space';
  return `${filled} cells in a table of ${width} columns, so it is not clear which is the translation. ${remedy}, or name every column in a header.`;
}

/** A word list may have notes after its columns, unless only spaces separate them. */
function problemOfTerm(row: Row, layout: Layout): string | undefined {
  const { cells } = row;
  const { dialect, header, weightColumn = -1 } = layout;
  const weight = cells[weightColumn]?.trim() ?? '';
  if (dialect && cells.length === 1) {
    return `"${cells[0].trim()}" stands alone. Add its translation, separated as in the other lines.`;
  }
  if (dialect?.separator === ' ' && !header && cells.length > weightColumn + Number(isNumber(weight))) {
    return 'more than two words, so it is not clear where the translation starts. Separate phrases by tabs.';
  }
  if (header && weight && !isNumber(weight))
    return `the weight "${weight}" is not a number. Correct it, or leave it empty.`;
  return Number.isFinite(weightOf(row, layout))
    ? undefined
    : `the weight ${weight} is too large. Correct it, or leave it empty.`;
}

function weightOf({ cells }: Row, { weightColumn = -1 }: Layout): number {
  const weight = cells[weightColumn] ?? '';
  return isNumber(weight) ? Number(weight.replace(',', '.')) : 1;
}
