// The parser gives no positions, and its compiler reorders and rewraps. So a file is cut into entries, each is parsed
// alone, and only those that change are written anew.
import { parsePo, type PoMessage } from '@macaronic/corpus';
import type { Draft, Span } from '../draft.ts';

/** The parser knows only \n, \t and \r among these. */
const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', v: '\v', n: '\n', t: '\t', r: '\r' };
const ESCAPES = new Map(Object.entries(CONTROLS).map(([letter, control]) => [control, `\\${letter}`]));

export interface PoEntry extends Span {
  readonly message: PoMessage;
  /** The entry's first `msgstr` line starts here. */
  readonly translationStart: number;
}

/** Lists the entries that are not obsolete. An entry's span holds its comments, but not its last line break. */
export function poEntriesOf(draft: Draft, name: string): PoEntry[] {
  parsePo(draft.source, name);
  const spans: { start: number; end: number; translationStart?: number }[] = [];
  let translated = true;
  for (const { 0: line, index } of draft.source.matchAll(/[^\r\n]+/g)) {
    const [, obsolete, body] = /^\s*(#~\s*)?(.*)/s.exec(line)!;
    if (!obsolete && !body) continue;
    const isTranslation = body.startsWith('msgstr');
    if (translated && !isTranslation && !body.startsWith('"')) {
      spans.push({ start: index, end: index });
      translated = false;
    }
    const span = spans.at(-1);
    if (!span) continue;
    span.end = index + line.length;
    translated ||= isTranslation;
    if (isTranslation && !obsolete) span.translationStart ??= index;
  }
  return spans.flatMap(({ translationStart, ...span }) => {
    if (translationStart === undefined) return [];
    const text = draft
      .slice(span)
      .replace(/\\(.)/g, (found, letter: string) => ('abfv'.includes(letter) ? CONTROLS[letter] : found));
    const [message] = Object.values(parsePo(text, name).translations).flatMap((context) => Object.values(context));
    return message ? [{ ...span, translationStart, message }] : [];
  });
}

/** Writes a keyword and its string, with a line of the file for each line of the string. */
export function poLines(keyword: string, value: string): string[] {
  const quote = (line: string): string =>
    `"${[...line].map((character) => ESCAPES.get(character) ?? character.replace(/["\\]/, '\\$&')).join('')}"`;
  const lines = value.split(/(?<=\n)/).map(quote);
  return lines.length > 1 ? [`${keyword} ""`, ...lines] : [`${keyword} ${lines[0]}`];
}
