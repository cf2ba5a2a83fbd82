import { codesByName, languageNamed } from '../languages/labels.ts';

/** A title may take a few rows. */
const HEADER_ROWS = 10;

const ROLES = {
  source: /^(source|src|from)( (word|term|text|language))?$/,
  target: /^((target|tgt|trg|to)( (word|term|text|language))?|translations?)$/,
  headword: /^(word|term|headword|lemma)s?$/,
  weight: /^(weight|probability|prob|score|count|frequency)$/,
};

export interface Columns {
  readonly source: number;
  readonly target: number;
  /** −1 if there is none. */
  readonly weight: number;
}

/** The header among the first rows, which names its columns by role ("source") or by language ("German", "de-AT"). */
export function findHeader(
  rows: readonly (readonly string[])[],
  wanted: readonly string[],
): { row: number; columns: Columns } | undefined {
  const top = rows.slice(0, HEADER_ROWS).map((cells) => cells.map(plain));
  const tags = wanted.map(plain);
  const firstWide = top.findIndex((cells) => cells.filter(Boolean).length > 1);
  for (const [row, cells] of top.entries()) {
    const place = (role: RegExp): number => cells.findIndex((cell) => role.test(cell));
    const weight = place(ROLES.weight);
    const source = place(place(ROLES.source) >= 0 ? ROLES.source : ROLES.headword);
    const target = place(ROLES.target);
    if (source >= 0 && target >= 0) return { row, columns: { source, target, weight } };
    // Further down, or beside a number, "it" and "es" are a word and its translation.
    const codes = row === firstWide && !cells.some((cell) => /^[\d.,]+$/.test(cell));
    const languages = cells.map((cell) =>
      codes && tags.includes(cell) ? nameOfTag(cell) : languageNamedBy(cell, codes),
    );
    const named = [...new Set(languages)].filter(Boolean).map((language) => languages.indexOf(language));
    // A side whose language the header does not name gets the first column that is left.
    const found = [0, 1].map((side) => (tags[side] ? languages.indexOf(nameOfTag(tags[side])) : -1));
    if (codes && found[0] === found[1]) [found[0], found[1]] = [0, 1].map((side) => cells.indexOf(tags[side]));
    const left = named.filter((column) => !found.includes(column));
    const [first, second] = found.map((column) => (column < 0 ? left.shift() : column));
    if (first !== undefined && second !== undefined && first !== second) {
      return { row, columns: { source: first, target: second, weight } };
    }
  }
  return undefined;
}

function plain(cell: string): string {
  return cell.toLowerCase().replace(/[_-]/g, ' ');
}

function nameOfTag(tag: string): string {
  return languageNamedBy(tag, true) ?? tag;
}

/** Knows the languages that have a two-letter code. It is stricter than for a corpus, whose cells are no single words. */
function languageNamedBy(cell: string, codes: boolean): string | undefined {
  const code = codes ? /^([a-z]{2})( [a-z]{2,4})?$/.exec(cell)?.[1] : undefined;
  return code ? languageNamed(code) : codesByName().get(cell);
}
