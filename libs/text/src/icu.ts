// An ICU message chooses among branches, as in "{n, plural, one {# file} other {# files}}". Only the branches are text.
import { replaceRanges, type Range } from './scripts.ts';

/** Choices that nest deeper than this are left as they are. */
export const MAX_CHOICE_DEPTH = 8;
const HEAD = /\{\s*[\p{L}\w.-]{1,64}\s*,\s*(plural|selectordinal|select)\s*,\s*(?:offset:\s*\d+\s*)?/uy;
const KEY = /\s*(?:=\d+(?:\.\d+)?|[\p{L}\w-]{1,64})\s*\{/uy;
const TAIL = /\s*\}/y;

export interface IcuChoice extends Range {
  /** In a branch of a plural, # stands for the number. */
  readonly isPlural: boolean;
  /** The syntax is what comes before each branch, and last what comes after them all. */
  readonly syntax: string[];
  readonly branches: string[];
}

/** Finds the outermost choices of a text. One that is not well formed is passed over. */
export function findChoices(text: string): IcuChoice[] {
  if (!/,\s*(?:plural|select)/.test(text)) return [];
  const closers = matchBraces(text);
  const choices: IcuChoice[] = [];
  for (const start of [...closers.keys()].sort((a, b) => a - b)) {
    const choice = start >= (choices.at(-1)?.end ?? 0) && choiceAt(text, start, closers);
    if (choice) choices.push(choice);
  }
  return choices;
}

/** In a message, an apostrophe before a brace or # would quote it. The typographic one is only a letter. */
export function withoutQuoting(text: string): string {
  return text.replace(/(?<=\p{L})'(?=[{}#]|$)/gu, '’');
}

/** Gives a text without the syntax of its choices, so that a branch of one word is not taken for a {placeholder}. */
export function withoutChoiceSyntax(text: string, depth = 0): string {
  const choices = depth < MAX_CHOICE_DEPTH ? findChoices(text) : [];
  const flat = (branches: string[]): string =>
    ` ${branches.map((branch) => withoutChoiceSyntax(branch, depth + 1)).join(' ')} `;
  return replaceRanges(
    text,
    choices.map((choice) => ({ ...choice, text: flat(choice.branches) })),
  );
}

function choiceAt(text: string, start: number, closers: ReadonlyMap<number, number>): IcuChoice | undefined {
  const head = matchAt(HEAD, text, start);
  if (!head) return undefined;
  const syntax: string[] = [];
  const branches: string[] = [];
  let from = start;
  let place = start + head[0].length;
  for (let key = matchAt(KEY, text, place); key; key = matchAt(KEY, text, place)) {
    const open = place + key[0].length;
    const close = closers.get(open - 1)!;
    syntax.push(text.slice(from, open));
    branches.push(text.slice(open, close));
    from = close;
    place = close + 1;
  }
  if (branches.length === 0 || !matchAt(TAIL, text, place)) return undefined;
  const end = closers.get(start)! + 1;
  syntax.push(text.slice(from, end));
  return { text: text.slice(start, end), start, end, isPlural: head[1] !== 'select', syntax, branches };
}

/** Maps the place of each opening brace to that of its closing one. */
function matchBraces(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/'[{}]'|[{}]/g)) {
    if (brace === '{') open.push(index);
    else if (brace === '}' && open.length > 0) closers.set(open.pop()!, index);
  }
  return closers;
}

function matchAt(pattern: RegExp, text: string, place: number): RegExpExecArray | null {
  pattern.lastIndex = place;
  return pattern.exec(text);
}
