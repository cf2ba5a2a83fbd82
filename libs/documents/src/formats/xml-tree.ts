// A tree of XML that knows where each element stands, so that a file can be edited in place.
import { badInput } from '@macaronic/contracts';
import { MAX_DEPTH } from '@macaronic/corpus';
import { escapeUTF8 } from 'entities';
import { SaxesParser } from 'saxes';
import type { Draft, Span } from '../draft.ts';

export interface Element extends Span {
  /** The name has no namespace prefix. `prefix` has its colon. */
  readonly name: string;
  readonly prefix: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent?: Element;
  readonly children: (Element | string)[];
  /** This lies between the two tags. It is empty, at the element's end, if there is only one. */
  readonly content: Span;
}

/** Parses a draft, and has its declaration name the encoding that is written. No entity of a DTD is expanded. */
export function parseXml(draft: Draft, name: string): Element {
  const { source } = draft;
  const parser = new SaxesParser();
  const refuse = (problem: string): never => {
    throw badInput(`${name}, line ${parser.line}: ${problem}`);
  };
  const open: (Element & { end: number; content: { start: number; end: number } })[] = [];
  let root: Element | undefined;
  const onText = (text: string): void => void open.at(-1)?.children.push(text);
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('opentag', ({ name: whole, attributes }) => {
    if (open.length === MAX_DEPTH) refuse(`elements nest deeper than the limit of ${MAX_DEPTH} levels. Flatten them.`);
    const end = parser.position;
    const prefix = whole.slice(0, whole.indexOf(':') + 1);
    const element = {
      name: whole.slice(prefix.length),
      prefix,
      attributes,
      parent: open.at(-1),
      children: [],
      start: source.lastIndexOf('<', end - 1),
      end,
      content: { start: end, end },
    };
    open.at(-1)?.children.push(element);
    open.push(element);
    root ??= element;
  });
  parser.on('closetag', ({ isSelfClosing }) => {
    const element = open.pop()!;
    element.end = parser.position;
    if (!isSelfClosing) element.content.end = source.lastIndexOf('<', element.end - 1);
  });
  parser.on('error', ({ message }) =>
    refuse(`this is not well-formed XML (${message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200)}). Correct it.`),
  );
  parser.write(source).close();

  const [, before, encoding] = /^(<\?xml[^>]*encoding\s*=\s*["'])([\w-]+)/.exec(source) ?? [];
  if (encoding && !/^utf-8$/i.test(encoding)) {
    draft.replace({ start: before.length, end: before.length + encoding.length }, () => 'UTF-8');
  }
  return root!;
}

export function childrenOf(element: Element | undefined, name?: string): Element[] {
  const elements = element?.children.filter((child) => typeof child !== 'string') ?? [];
  return name ? elements.filter((child) => child.name === name) : elements;
}

/** Lists the elements of a name in their order, with those that lie inside each other. */
export function descendantsOf(element: Element, name: string): Element[] {
  return childrenOf(element).flatMap((child) => [
    ...(child.name === name ? [child] : []),
    ...descendantsOf(child, name),
  ]);
}

export function textOf(node: Element | string): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}

/** Gives an attribute from the element, or from the nearest ancestor that has it. */
export function inheritedBy(element: Element | undefined, attribute: string): string | undefined {
  return element && (element.attributes[attribute] ?? inheritedBy(element.parent, attribute));
}

export function startTagOf({ start, content }: Element): Span {
  return { start, end: content.start };
}

export function endTagOf({ content, end }: Element): Span {
  return { start: content.end, end };
}

/** Writes the start tag of an element that has content. */
export function writeStartTag({ prefix, name, attributes }: Pick<Element, 'prefix' | 'name' | 'attributes'>): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeUTF8(value)}"`,
  );
  return `<${prefix}${name}${written.join('')}>`;
}

/** Adds an attribute that an element lacks, and leaves the rest of its tag as it is. */
export function addAttribute(draft: Draft, element: Element, key: string, value: string): void {
  draft.insert(
    element.content.start - (element.content.start === element.end ? 2 : 1),
    () => ` ${key}="${escapeUTF8(value)}"`,
  );
}

/** Escapes text, and leaves out the characters that XML cannot hold. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ufffd\u{10000}-\u{10ffff}]/gu, '')
    .replace(/[&<>]/g, escapeUTF8)
    .replaceAll('\r', '&#13;');
}
