import { badInput } from '@macaronic/contracts';
import { MAX_DEPTH } from '@macaronic/corpus';
import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from 'jsonc-parser';
import type { DocumentContext, Draft, Span } from '../draft.ts';
import { CATEGORIES, categoriesOf, COUNTS, pluralRulesOf, sourceOfForm, withPluralBranches } from '../plurals.ts';

const OPTIONS = { allowTrailingComma: true };
/** A message may be an object, in which only one of these keys holds its text, and the others describe it. */
const TEXT_KEYS = ['message', 'defaultMessage'];
const DESCRIBING_KEYS = ['description', 'placeholders', 'id'];
/** i18next writes a plural as files_one and files_other, and Rails as one and other. */
const PLURAL_KEY = new RegExp(`^(.*_|)(${CATEGORIES.join('|')})$`, 's');

interface Member {
  readonly key: string;
  readonly value: Node;
  readonly span: Span;
}

/** Translates the strings of a JSON catalogue. The file that it replaces keeps the translations that it has. */
export function readJson(draft: Draft, context: DocumentContext): void {
  const { name, replaced, direction } = context;
  const earlier = replaced?.trim() && replaced !== draft.source ? parse(replaced, 'The file of --out') : undefined;

  /** Gives the function that writes a string's translation. `before` is the same string in the replaced file. */
  const translation = (text: string, start: number, before?: Node): (() => string) => {
    if (before?.type === 'string' && before.value) return () => JSON.stringify(before.value);
    const segment = draft.ask(text, start);
    return () => JSON.stringify(withPluralBranches(segment.translated.text, direction.to));
  };

  const readValue = (node: Node, before?: Node): void => {
    if (node.type === 'string') draft.replace(spanOf(node), translation(node.value as string, node.offset, before));
    if (node.type === 'array') node.children!.forEach((item, index) => readValue(item, before?.children?.[index]));
    if (node.type !== 'object') return;
    const members = membersOf(node);
    const old = new Map(membersOf(before).map(({ key, value }) => [key, value]));
    const plurals = pluralsOf(members);
    const rewritten = new Set([...plurals].flatMap(([stem, forms]) => (rewritePlural(stem, forms, old) ? forms : [])));
    const isMessage = members.every(({ key }) => TEXT_KEYS.includes(key) || DESCRIBING_KEYS.includes(key));
    const hasText = members.some(({ key }) => TEXT_KEYS.includes(key));
    for (const [index, member] of members.entries()) {
      const { key, value, span } = member;
      if (rewritten.has(member)) {
        const isFirst = plurals.get(PLURAL_KEY.exec(key)![1])![0] === member;
        if (!isFirst) draft.replace({ start: members[index - 1].span.end, end: span.end }, () => '');
      } else if (key === '@@locale') {
        draft.replace(spanOf(value), () => JSON.stringify(direction.to));
      } else if (!/^(?:@|\$schema$)/.test(key) && !(isMessage && hasText && DESCRIBING_KEYS.includes(key))) {
        readValue(value, old.get(key));
      }
    }
  };

  /** Writes all of the target language's forms in place of the first. It declines if their rules are not known. */
  const rewritePlural = (stem: string, forms: Member[], old: Map<string, Node>): boolean => {
    const rules = pluralRulesOf(direction.to, stem.endsWith('_ordinal_') ? 'ordinal' : 'cardinal');
    if (!rules) return false;
    const sources = new Map(forms.map(({ key, value }) => [key.slice(stem.length), value.value as string]));
    const [{ span }] = forms;
    // i18next uses a form for zero in any language.
    const wanted = CATEGORIES.filter(
      (form) => categoriesOf(rules).includes(form) || (form === 'zero' && sources.has(form)),
    );
    const writers = wanted.map((form) => {
      const counts = COUNTS.filter((count) => rules.select(count) === form);
      const other = sources.get('other')!;
      const source =
        form === 'one' ? sourceOfForm(counts, sources.get(form) ?? other, other) : (sources.get(form) ?? other);
      const write = translation(source, span.start, old.get(stem + form));
      return () => `${JSON.stringify(stem + form)}: ${write()}`;
    });
    draft.replace(span, () => writers.map((write) => write()).join(`,${draft.breakBefore(span.start) || ' '}`));
    return true;
  };

  readValue(parse(draft.source, name), earlier);
}

/** Groups the members that are forms of one plural, under the start of their keys. */
function pluralsOf(members: readonly Member[]): Map<string, Member[]> {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const stem = member.value.type === 'string' ? PLURAL_KEY.exec(member.key)?.[1] : undefined;
    if (stem !== undefined) groups.set(stem, [...(groups.get(stem) ?? []), member]);
  }
  // A lone key such as type_other is no plural.
  const isPlural = ([stem, forms]: [string, Member[]]): boolean =>
    ['one', 'other'].every((form) => forms.some(({ key }) => key === stem + form));
  return new Map([...groups].filter(isPlural));
}

function membersOf(node?: Node): Member[] {
  return (node?.type === 'object' ? node.children! : []).map(({ children }) => {
    const [key, value] = children!;
    return { key: key.value as string, value, span: { start: key.offset, end: spanOf(value).end } };
  });
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

function parse(text: string, name: string): Node {
  let depth = 0;
  const deeper = (): void => {
    depth++;
    if (depth > MAX_DEPTH) throw badInput(`${name} nests deeper than the limit of ${MAX_DEPTH} levels. Flatten it.`);
  };
  const shallower = (): void => void depth--;
  visit(text, { onObjectBegin: deeper, onArrayBegin: deeper, onObjectEnd: shallower, onArrayEnd: shallower }, OPTIONS);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, OPTIONS);
  if (root && errors.length === 0) return root;
  const [{ error, offset }] = errors;
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw badInput(
    `${name}, line ${text.slice(0, offset).split('\n').length}: this is not JSON (${problem}). ` +
      'Correct it, or translate it a line at a time with --format text.',
  );
}
