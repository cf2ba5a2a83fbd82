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
export function findHeader(rows: readonly (readonly string[])[]): { row: number; columns: Columns } | undefined {
  const top = rows.slice(0, HEADER_ROWS).map((cells) => cells.map((cell) => cell.toLowerCase().replace(/[_-]/g, ' ')));
  const firstWide = top.findIndex((cells) => cells.filter(Boolean).length > 1);
  for (const [row, cells] of top.entries()) {
    const place = (role: RegExp): number => cells.findIndex((cell) => role.test(cell));
    const weight = place(ROLES.weight);
    const source = place(place(ROLES.source) >= 0 ? ROLES.source : ROLES.headword);
    const target = place(ROLES.target);
    if (source >= 0 && target >= 0) return { row, columns: { source, target, weight } };
    // Further down, or beside a number, "it" and "es" are a word and its translation.
    const codes = row === firstWide && !cells.some((cell) => /^[\d.,]+$/.test(cell));
    const languages = cells.map((cell) => languageNamedBy(cell, codes));
    const [first, second] = [...new Set(languages)].filter(Boolean).map((language) => languages.indexOf(language));
    if (second !== undefined) return { row, columns: { source: first, target: second, weight } };
  }
  return undefined;
}

let languagesByName: Map<string, string> | undefined;

/** Knows the languages that have a two-letter code, by their English names and their own. */
function languageNamedBy(cell: string, codes: boolean): string | undefined {
  const nameOf = (code: string, locale: string): string | undefined =>
    new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }).of(code)?.toLowerCase();
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  languagesByName ??= new Map(
    letters
      .flatMap((first) => letters.map((second) => first + second))
      .filter((code) => nameOf(code, 'en'))
      .flatMap((code) => ['en', code].map((locale) => [nameOf(code, locale) ?? code, nameOf(code, 'en')!] as const)),
  );
  const code = codes ? /^([a-z]{2})( [a-z]{2,4})?$/.exec(cell)?.[1] : undefined;
  return code ? nameOf(code, 'en') : languagesByName.get(cell);
}
