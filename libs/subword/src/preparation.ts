import { cutChinese, isChinese } from './chinese.ts';
import { capitalise, lowerCase } from './words.ts';

/** This is what is done to one language's text before it is encoded. */
export interface Preparation {
  /** This is its code, which tells whether it is Chinese. */
  readonly language: string;
  readonly replacements: readonly { readonly from: string; readonly to: string }[];
}

/** Names a vocabulary's languages. A request need not give their codes, and then they are known by their roles. */
export function languagesOf(preparation: readonly Preparation[]): string[] {
  const codes = preparation.map(({ language }) => language);
  return new Set(codes).size >= 2 ? codes : ['source', 'target'];
}

/** Gives a function that applies the replacements, and then cuts Chinese into words. */
export function preparer(preparation: Preparation | undefined, lowercase: boolean): (text: string) => string {
  const replace = replacer(preparation?.replacements ?? [], lowercase);
  return isChinese(preparation?.language ?? '') ? (text) => cutChinese(replace(text).normalize()) : replace;
}

/** Says what to write for each piece of text. A rule also serves for capitals, unless another spells them out. */
export function replacementTable(rules: Preparation['replacements'], lowercase: boolean): Map<string, string> {
  const asWritten = (text: string): string => text;
  const cases = lowercase ? [lowerCase] : [(text: string) => text.toUpperCase(), capitalise, asWritten];
  return new Map(
    cases.flatMap((inCase) =>
      rules
        // ß has no capital of its own, so a rule for it says nothing about SS.
        .filter(({ from }) => lowerCase(inCase(from)) === lowerCase(from))
        .map(({ from, to }) => [inCase(from).normalize(), inCase(to)] as const),
    ),
  );
}

/** Replaces in one pass, taking the longest match first. */
function replacer(rules: Preparation['replacements'], lowercase: boolean): (text: string) => string {
  if (rules.length === 0) return (text) => text;
  const table = replacementTable(rules, lowercase);
  const escaped = [...table.keys()]
    .sort((a, b) => b.length - a.length)
    .map((from) => from.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(escaped.join('|'), 'gu');
  return (text) => (lowercase ? lowerCase(text) : text).normalize().replace(pattern, (from) => table.get(from)!);
}
