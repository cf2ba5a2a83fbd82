import { badInput } from '@macaronic/contracts';
import type { Entry, Reading } from '../pair.ts';
import { childrenNamed, inherited, readXmlUnits, type XmlElement } from './xml.ts';

/** By root element. */
const FORMATS = new Map<string, { units: string[]; entries: (unit: XmlElement, name: string) => Entry[] }>([
  ['tmx', { units: ['tu'], entries: tmxEntries }],
  ['xliff', { units: ['trans-unit', 'segment'], entries: xliffEntries }],
  ['dataset', { units: ['doc'], entries: wmtEntries }],
]);

/** Inline elements of TMX and XLIFF that stand for the original document's markup, and may hold it. */
const CODES = new Set(['bpt', 'ept', 'it', 'ph', 'ut', 'x']);
const UNFINISHED_STATE = /^(new$|initial$|needs-)/;

/** TMX, XLIFF 1.2 and 2, and WMT's XML, which it tells apart by content. */
export async function* readXml(bytes: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const unitsOf = (root: string): string[] => {
    const format = FORMATS.get(root);
    if (format) return format.units;
    throw badInput(
      `${reading.name} starts with <${root.slice(0, 40)}>, so it is not TMX, XLIFF or a WMT <dataset>. ` +
        'If it holds the <seg> elements of one language, give it with the file of the other.',
    );
  };
  for await (const { root, element } of readXmlUnits(bytes, reading, unitsOf)) {
    for (const entry of FORMATS.get(root)!.entries(element, reading.name)) yield entry;
  }
}

function tmxEntries(unit: XmlElement): Entry[] {
  const variants = childrenNamed(unit, 'tuv');
  // TMX 1.1 has `lang`.
  const labels = variants.map(({ attributes }) => attributes['xml:lang'] ?? attributes.lang ?? '');
  return [{ labels, texts: variants.map((variant) => plainText(childrenNamed(variant, 'seg')[0])) }];
}

function xliffEntries(unit: XmlElement): Entry[] {
  const [source, target] = ['source', 'target'].map((name) => childrenNamed(unit, name).at(0));
  const labels = [
    source?.attributes['xml:lang'] ?? inherited(unit, 'source-language') ?? inherited(unit, 'srcLang') ?? '',
    target?.attributes['xml:lang'] ?? inherited(unit, 'target-language') ?? inherited(unit, 'trgLang') ?? '',
  ];
  const texts = [plainText(source), plainText(target)];
  const unfinished = UNFINISHED_STATE.test(target?.attributes.state ?? unit.attributes.state ?? '');
  // Tools fill a new target with a copy of its source.
  const untranslated =
    !texts[1].trim() || (unfinished && texts[0] === texts[1]) || inherited(unit, 'translate') === 'no';
  return [{ labels, texts, skipped: untranslated ? 'untranslated' : unfinished ? 'fuzzy' : undefined }];
}

/** A document holds its source, then its references, whose segments match by id. Systems' outputs are left out. */
function wmtEntries(document: XmlElement, name: string): Entry[] {
  const segmentsOf = (part: XmlElement): XmlElement[] =>
    [part, ...childrenNamed(part, 'p')].flatMap((parent) => childrenNamed(parent, 'seg'));
  const idOf = ({ attributes }: XmlElement, index: number): string => attributes.id ?? String(index);
  const [sources = []] = childrenNamed(document, 'src').map(segmentsOf);
  const versionsById = new Map<string, XmlElement[]>(sources.map((source, index) => [idOf(source, index), []]));
  for (const reference of childrenNamed(document, 'ref')) {
    segmentsOf(reference).forEach((segment, index) => versionsById.get(idOf(segment, index))?.push(segment));
  }
  if (versionsById.size < sources.length) {
    throw badInput(`${name}: two segments of the document "${document.attributes.id}" have one id. Number them anew.`);
  }
  return sources.map((source, index) => {
    const versions = [source, ...versionsById.get(idOf(source, index))!];
    return { labels: versions.map((version) => inherited(version, 'lang') ?? ''), texts: versions.map(plainText) };
  });
}

function plainText(node: XmlElement | string | undefined): string {
  if (typeof node !== 'object') return node ?? '';
  const { name, attributes, children } = node;
  // XLIFF 2 writes so the control characters that XML forbids.
  if (name === 'cp') return ' ';
  const content = children.map(plainText).join('');
  if (!CODES.has(name)) return content;
  const kind = attributes.ctype ?? attributes.subType ?? attributes.type ?? '';
  // The words on the two sides of a line break or a tab must not run together.
  return /^(xlf:|x-)?(lb|br|tab)$/.test(kind) || /^(<br\b|\\[nt]$|\s+$)/i.test(content) ? ' ' : '';
}
