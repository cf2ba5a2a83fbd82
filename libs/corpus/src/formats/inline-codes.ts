// TMX and XLIFF have inline elements that stand for the original document's markup and variables.
import { findSpans } from '@macaronic/text';
import type { XmlElement } from './xml.ts';

/** These stand for one end of some formatting, such as bold. */
const FORMATTING = new Set(['bpt', 'ept', 'it', 'ut']);
/** These stand alone, for a variable, a line break or a picture. */
const STANDALONE = new Set(['ph', 'x']);

/** Gives an element's text. Formatting is left out, and a variable becomes a protected span such as %d or {1}. */
export function plainText(node: XmlElement | string | undefined): string {
  if (typeof node !== 'object') return node ?? '';
  const { name, attributes, children } = node;
  // XLIFF 2 writes so the control characters that XML forbids.
  if (name === 'cp') return ' ';
  const content = children.map(plainText).join('');
  if (!FORMATTING.has(name) && !STANDALONE.has(name)) return content;

  const kind = attributes.ctype ?? attributes.subType ?? attributes.type ?? '';
  const code = content || (attributes['equiv-text'] ?? attributes.equiv ?? attributes.disp ?? '');
  // The words on the two sides of a line break or a tab must not run together.
  if (/^(xlf:|x-)?(lb|br|tab)$/.test(kind) || /^(<br\b|\\[nt]$|\s+$)/i.test(code)) return ' ';
  if (FORMATTING.has(name) || /^(<|\{?\\)/.test(code) || /^(image|fmt)$/.test(kind)) return '';
  if (findSpans(code).at(0)?.text === code) return code;
  return `{${(attributes.id ?? attributes.x ?? '').replace(/\W/g, '').slice(0, 40) || 'x'}}`;
}
