import { SaxesParser } from 'saxes';
import { decode, InvalidBytes } from '../bytes/decode.ts';
import { MAX_DEPTH, theLimit } from '../limits.ts';
import { badLine, type Reading } from '../pair.ts';
import { refuseOtherFormats } from '../bytes/other-formats.ts';
import { peek } from '../bytes/peek.ts';

/** One unit may be this long, and so may the text between two tags outside units, where XLIFF may embed a whole document. */
const MAX_CHARACTERS = 32_000_000;
const MAX_ELEMENTS = 500_000;
const DECLARATION_BYTES = 200;
/** A declaration that can be read as ASCII is wrong if it says UTF-16: the file was saved again since. */
export const XML_CHARSET = /^<\?xml[^>]*encoding\s*=\s*["'](?!utf-?16)([\w-]+)/i;

export interface XmlElement {
  /** The name has no namespace prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent?: XmlElement;
  /** These are empty outside units, so that nothing keeps a unit that has been read. */
  readonly children: (XmlElement | string)[];
}

export interface XmlUnit {
  readonly root: string;
  readonly element: XmlElement;
}

/**
 * Streams a document as small trees, its units. No DTD is read and no entity of one expanded.
 *
 * @param unitsOf The names of the elements that are units, under a root of this name.
 */
export async function* readXmlUnits(
  source: AsyncIterable<Uint8Array>,
  { name, encoding }: Reading,
  unitsOf: (root: string) => readonly string[],
): AsyncIterable<XmlUnit> {
  const parser = new SaxesParser();
  const refuse = (problem: string, cause?: unknown): never => {
    throw badLine(name, parser.line, problem, cause);
  };
  const open: XmlElement[] = [];
  const finished: XmlUnit[] = [];
  let unitNames: readonly string[] = [];
  let unit: XmlElement | undefined;
  let elements = 0;
  let start = 0;
  let written = 0;

  const onText = (text: string): void => void (unit && open.at(-1)!.children.push(text));
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('opentag', (tag) => {
    if (open.length === MAX_DEPTH) refuse(`elements nest deeper than ${theLimit(MAX_DEPTH, 'levels')}. Flatten them.`);
    const parent = open.at(-1);
    const element = { name: tag.name.replace(/^.*:/, ''), attributes: tag.attributes, parent, children: [] };
    open.push(element);
    if (!parent) unitNames = unitsOf(element.name);
    if (unit) {
      parent!.children.push(element);
      elements++;
      if (elements > MAX_ELEMENTS)
        refuse(`one <${unit.name}> is over ${theLimit(MAX_ELEMENTS, 'elements')}. Split it.`);
      return;
    }
    elements = 0;
    start = parser.position;
    if (unitNames.includes(element.name)) unit = element;
  });
  parser.on('closetag', () => {
    const element = open.pop()!;
    if (element === unit) {
      finished.push({ root: open[0].name, element });
      unit = undefined;
    }
    if (!unit) start = parser.position;
  });
  parser.on('error', (error) => {
    const reason = error.message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
    const remedy = reason.includes('entity')
      ? 'Write & as &amp;, and other characters as themselves: entities from a DTD or from HTML are not expanded.'
      : 'Correct it, or export the file again.';
    refuse(`this is not well-formed XML (${reason}). ${remedy}`, error);
  });

  const { head, bytes } = await peek(refuseOtherFormats(source, name), DECLARATION_BYTES);
  const declared = XML_CHARSET.exec(head.toString('latin1', 0, DECLARATION_BYTES));
  try {
    for await (const text of decode(bytes, declared?.[1] ?? (encoding || 'utf-8'))) {
      parser.write(text);
      written += text.length;
      if (written - start > MAX_CHARACTERS) {
        refuse(
          `one <${(unit ?? open.at(-1))?.name ?? '…'}> is over ${theLimit(MAX_CHARACTERS, 'characters')}. Split it.`,
        );
      }
      yield* finished.splice(0);
    }
  } catch (error) {
    if (!(error instanceof InvalidBytes)) throw error;
    refuse(
      `bytes that are not valid ${error.encoding.toUpperCase()}. ` +
        'Save the file as UTF-8, or name its `encoding` in its XML declaration.',
    );
  }
  parser.close();
}

export function childrenNamed({ children }: XmlElement, name: string): XmlElement[] {
  return children.filter((child): child is XmlElement => typeof child !== 'string' && child.name === name);
}

export function descendantsNamed({ children }: XmlElement, name: string): XmlElement[] {
  return children.flatMap((child) => {
    if (typeof child === 'string') return [];
    return child.name === name ? [child] : descendantsNamed(child, name);
  });
}

/** Gives an attribute from the element, or from the nearest ancestor that has it. */
export function inherited(element: XmlElement | undefined, attribute: string): string | undefined {
  return element && (element.attributes[attribute] ?? inherited(element.parent, attribute));
}
