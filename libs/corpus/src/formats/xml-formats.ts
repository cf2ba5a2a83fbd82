import { badInput } from '@macaronic/contracts';
import type { Entry, Reading } from '../pair.ts';
import { plainText } from './inline-codes.ts';
import { childrenNamed, descendantsNamed, inherited, readXmlUnits, type XmlElement } from './xml.ts';

/** Each format is known by its root element. */
const FORMATS = new Map<string, { units: string[]; entries: (unit: XmlElement, reading: Reading) => Entry[] }>([
  ['tmx', { units: ['tu'], entries: tmxEntries }],
  ['xliff', { units: ['trans-unit', 'segment'], entries: xliffEntries }],
  ['martif', { units: ['termEntry'], entries: tbxEntries }],
  ['tbx', { units: ['conceptEntry'], entries: tbxEntries }],
  ['dataset', { units: ['doc'], entries: wmtEntries }],
]);

const UNFINISHED_STATE = /^(new$|initial$|needs-)/;
const DEPRECATED = /^(deprecated|superseded|notRecommended)/i;

/** Reads TMX, XLIFF 1.2 and 2, TBX and WMT's XML, which it tells apart by content. */
export async function* readXml(bytes: AsyncIterable<Uint8Array>, reading: Reading): AsyncIterable<Entry> {
  const unitsOf = (root: string): string[] => {
    const format = FORMATS.get(root);
    if (format) return format.units;
    throw badInput(
      `${reading.name} starts with <${root.slice(0, 40)}>, so it is not TMX, XLIFF, TBX or a WMT <dataset>. ` +
        'If it holds the <seg> elements of one language, give it with the file of the other.',
    );
  };
  for await (const { root, element } of readXmlUnits(bytes, reading, unitsOf)) {
    for (const entry of FORMATS.get(root)!.entries(element, reading)) yield entry;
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
  // A catalogue that was converted from gettext keeps its header as a unit.
  if (unit.attributes.restype === 'x-gettext-domain-header') return [];
  const unfinished = UNFINISHED_STATE.test(target?.attributes.state ?? unit.attributes.state ?? '');
  return segmentsOf(unit, source, target).map(({ texts, isDraft }) => {
    // Tools fill a new target with a copy of its source.
    const untranslated =
      !texts[1].trim() || (unfinished && texts[0] === texts[1]) || inherited(unit, 'translate') === 'no';
    return { labels, texts, skipped: untranslated ? 'untranslated' : unfinished || isDraft ? 'fuzzy' : undefined };
  });
}

/** XLIFF 1.2 may cut a unit into segments, which are translated one by one. Trados notes which are only drafts. */
function segmentsOf(
  unit: XmlElement,
  source?: XmlElement,
  target?: XmlElement,
): { texts: string[]; isDraft?: boolean }[] {
  const marked = (side?: XmlElement): XmlElement[] =>
    side ? descendantsNamed(side, 'mrk').filter(({ attributes }) => attributes.mtype === 'seg') : [];
  const sources = marked(childrenNamed(unit, 'seg-source').at(0));
  const targets = new Map(marked(target).map((segment) => [segment.attributes.mid, segment]));
  if (sources.length === 0 || targets.size === 0) return [{ texts: [plainText(source), plainText(target)] }];
  const states = new Map(descendantsNamed(unit, 'seg').map(({ attributes }) => [attributes.id, attributes.conf]));
  return sources.map((segment) => ({
    texts: [plainText(segment), plainText(targets.get(segment.attributes.mid))],
    isDraft: states.get(segment.attributes.mid) === 'Draft',
  }));
}

/** A concept may have several terms in a language. A dictionary takes all but the deprecated ones, and a corpus one. */
function tbxEntries(concept: XmlElement, { terms }: Reading): Entry[] {
  const languages = ['langSet', 'langSec'].flatMap((name) => childrenNamed(concept, name));
  const isDeprecated = ({ parent }: XmlElement): boolean =>
    descendantsNamed(parent!, 'termNote').some((note) => DEPRECATED.test(plainText(note).trim()));
  const texts = languages.map((language) => {
    const usable = descendantsNamed(language, 'term').filter((term) => !isDeprecated(term));
    return usable
      .slice(0, terms ? undefined : 1)
      .map(plainText)
      .join('; ');
  });
  return [{ labels: languages.map(({ attributes }) => attributes['xml:lang'] ?? ''), texts }];
}

/** A document holds its source, then its references, whose segments match by id. Systems' outputs are left out. */
function wmtEntries(document: XmlElement, { name }: Reading): Entry[] {
  const segmentsIn = (part: XmlElement): XmlElement[] =>
    [part, ...childrenNamed(part, 'p')].flatMap((parent) => childrenNamed(parent, 'seg'));
  const idOf = ({ attributes }: XmlElement, index: number): string => attributes.id ?? String(index);
  const [sources = []] = childrenNamed(document, 'src').map(segmentsIn);
  const versionsById = new Map<string, XmlElement[]>(sources.map((source, index) => [idOf(source, index), []]));
  for (const reference of childrenNamed(document, 'ref')) {
    segmentsIn(reference).forEach((segment, index) => versionsById.get(idOf(segment, index))?.push(segment));
  }
  if (versionsById.size < sources.length) {
    throw badInput(`${name}: two segments of the document "${document.attributes.id}" have one id. Number them anew.`);
  }
  return sources.map((source, index) => {
    const versions = [source, ...versionsById.get(idOf(source, index))!];
    return { labels: versions.map((version) => inherited(version, 'lang') ?? ''), texts: versions.map(plainText) };
  });
}
