// HTML is read as the tags that it spells, not as the tree that a browser would repair it into, so every tag stays put.
import { decodeHTML, decodeHTMLAttribute, escapeAttribute, escapeText } from 'entities';
import { Parser } from 'htmlparser2';
import type { DocumentContext, Draft, Span } from '../draft.ts';
import { InlineText, unwrap } from '../inline-text.ts';
import { splitTemplates } from './templates.ts';

const INLINE = new Set(
  `a abbr acronym b bdi bdo big cite code data del dfn em font i img input ins kbd mark math nobr q s samp small span
  strike strong sub sup svg time tt u var wbr`.split(/\s+/),
);
/** What these hold is not prose. */
const KEPT = new Set('code iframe kbd math pre samp script style svg textarea tt var'.split(' '));
const TEXT_ATTRIBUTES = new Set(['alt', 'title', 'placeholder', 'aria-label', 'label']);

/** With these, the text is read as XML. Every element is then inline, unless it splits sentences. */
export interface XmlTags {
  readonly ignored: readonly string[];
  readonly splitting: readonly string[];
}

interface Tag extends Span {
  readonly name: string;
}

/** A reader hears of a text's parts in their order. */
interface Listener {
  onText?(span: Span): void;
  onOpen?(tag: Tag, attributes: Record<string, string>): void;
  onClose?(tag: Tag): void;
  /** This is a comment or an instruction. */
  onOther?(span: Span): void;
  /** This is an element with all that it holds, none of which is to be translated. */
  onKept(element: Tag): void;
}

/** Translates a page's text, and the attributes that people read. */
export function readHtml(draft: Draft, { direction }: DocumentContext): void {
  readMarkup(draft, { start: 0, end: draft.source.length });
  const restate = (pattern: RegExp, value: string): void => {
    const found = pattern.exec(draft.source);
    if (!found || found[1].toLowerCase() === value.toLowerCase()) return;
    const end = found.index + found[0].length;
    draft.replace({ start: end - found[1].length, end }, () => value);
  };
  restate(/<html\b[^<>]*?\slang\s*=\s*["']?([\w-]+)/i, direction.to.replace('_', '-'));
  restate(/<meta\b[^<>]*?charset\s*=\s*["']?([\w-]+)/i, 'utf-8');
}

/** Makes a segment of each run of text and inline elements within a span of a draft. */
export function readMarkup(draft: Draft, within: Span, xml?: XmlTags): void {
  const isInline = (name: string): boolean => (xml ? !xml.splitting.includes(name) : INLINE.has(name));
  let run: { span: Span; add: (inline: InlineText) => void }[] = [];
  let links = 0;
  let hasProse = false;
  const endRun = (): void => {
    const isFilled = ({ span }: { span: Span }): boolean => draft.slice(span).trim() !== '';
    const parts = run.slice(run.findIndex(isFilled), run.findLastIndex(isFilled) + 1);
    const inline = new InlineText();
    for (const { add } of parts) add(inline);
    if (parts.length > 0)
      inline.replaceIn(draft, { start: parts[0].span.start, end: parts.at(-1)!.span.end }, escapeText);
    run = [];
    hasProse = false;
  };
  const addText = (span: Span): void => {
    const add = (inline: InlineText): void => {
      for (const { text, isTemplate } of splitTemplates(draft.slice(span))) {
        if (isTemplate) inline.addCode(text);
        else inline.addText(unwrap(decodeHTML(text)));
      }
    };
    if (span.end > span.start) run.push({ span, add });
  };

  walk(draft.slice(within), within.start, xml, {
    onText(span) {
      // The white space at a text's ends is a part of its own, so that a run can leave it out.
      const text = draft.slice(span);
      const start = span.end - text.trimStart().length;
      const end = Math.max(start, span.start + text.trimEnd().length);
      [
        { start: span.start, end: start },
        { start, end },
        { start: end, end: span.end },
      ].forEach(addText);
      hasProse ||= links === 0 && /\p{L}/u.test(decodeHTML(text));
    },
    onOpen(tag, attributes) {
      const { name } = tag;
      if (!xml) readAttributes(draft, tag, attributes);
      // Links with no prose between them are a menu, not a sentence.
      if (name === 'a' && !hasProse && run.some(({ span }) => /^<\/a\s*>$/i.test(draft.slice(span)))) endRun();
      if (name === 'a') links++;
      if (name === 'br') run.push({ span: tag, add: (inline) => inline.addBreak(tag) });
      else if (!isInline(name)) endRun();
      else if (draft.slice(tag).endsWith('/>') || /^(?:img|input|wbr)$/.test(name))
        run.push({ span: tag, add: (inline) => (xml ? inline.addCode(tag) : inline.addTag(tag)) });
      else run.push({ span: tag, add: (inline) => inline.open(tag, { name }) });
    },
    onClose(tag) {
      if (tag.name === 'a') links--;
      if (!isInline(tag.name) && tag.name !== 'br') endRun();
      else if (tag.end > tag.start) run.push({ span: tag, add: (inline) => inline.close(tag, tag.name) });
    },
    onOther: (span) => run.push({ span, add: (inline) => inline.addTag(span) }),
    onKept: (element) =>
      isInline(element.name) ? run.push({ span: element, add: (inline) => inline.addCode(element) }) : endRun(),
  });
  endRun();
}

/** Finds the elements of some HTML that are not to be translated. */
export function findKept(html: string): Span[] {
  const kept: Span[] = [];
  walk(html, 0, undefined, { onKept: (element) => kept.push(element) });
  return kept;
}

function readAttributes(draft: Draft, tag: Tag, attributes: Record<string, string>): void {
  const isText = (key: string): boolean =>
    TEXT_ATTRIBUTES.has(key) ||
    (key === 'content' && /^(?:(?:og|twitter):)?(?:description|title)$/.test(attributes.name ?? attributes.property)) ||
    (key === 'value' && tag.name === 'input' && /^(?:button|submit|reset)$/i.test(attributes.type));
  const found = draft.slice(tag).matchAll(/\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)/g);
  for (const { 0: whole, 1: key, 2: quoted, index } of found) {
    if (!isText(key.toLowerCase())) continue;
    const end = tag.start + index + whole.length;
    const inline = new InlineText();
    for (const { text, isTemplate } of splitTemplates(quoted.replace(/^(["'])(.*)\1$/s, '$2'))) {
      if (isTemplate) inline.addCode(text);
      else inline.addText(unwrap(decodeHTMLAttribute(text)));
    }
    if (!inline.hasWords) continue;
    const { write } = inline.askIn(draft, tag.start, escapeAttribute);
    draft.replace({ start: end - quoted.length, end }, () => `"${write()}"`);
  }
}

/** Tells a listener of each part of `html`, which starts at `offset` in its file. */
function walk(html: string, offset: number, xml: XmlTags | undefined, listener: Listener): void {
  const translates = [true];
  let keptFrom: Tag | undefined;
  let heard = 0;
  /** Takes the parser's current tag. Markup that it passed over, such as a stray end tag, is told first. */
  const take = (start = html.indexOf('<', parser.startIndex), end = parser.endIndex + 1): Span => {
    if (start > heard && translates.at(-1)) listener.onOther?.({ start: offset + heard, end: offset + start });
    const span = { start: offset + Math.max(start, heard), end: offset + Math.max(end, heard) };
    heard = span.end - offset;
    return span;
  };
  const onOther = (): void => {
    const span = take();
    if (translates.at(-1)) listener.onOther?.(span);
  };
  const parser: Parser = new Parser(
    {
      ontext(text) {
        // Only the text of a CDATA section does not end where its token does.
        if (!html.endsWith(text, parser.endIndex + 1)) return onOther();
        const span = take(parser.endIndex + 1 - text.length);
        if (translates.at(-1)) listener.onText?.(span);
      },
      onopentag(name, attributes, isImplied) {
        const tag = { name, ...(isImplied ? take(heard, heard) : take()) };
        const stated = attributes.translate?.toLowerCase();
        const isKept =
          stated === 'no' ||
          /\bnotranslate\b/.test(attributes.class ?? '') ||
          (xml ? xml.ignored.includes(name) : KEPT.has(name));
        const wasTranslating = translates.at(-1)!;
        translates.push(!isKept && (wasTranslating || stated === 'yes'));
        if (wasTranslating && isKept) keptFrom = tag;
        else if (!wasTranslating && translates.at(-1)) listener.onKept({ ...keptFrom!, end: tag.end });
        else if (wasTranslating) listener.onOpen?.(tag, attributes);
      },
      onclosetag(name, isImplied) {
        // The parser also closes a tag that the text ends inside of, which never opened.
        if (translates.length === 1) return;
        // The parser's token ends with the tag's name, though white space may follow that.
        const end = html.indexOf('>', parser.endIndex) + 1 || html.length;
        const tag = { name, ...(isImplied ? take(heard, heard) : take(undefined, end)) };
        const wasTranslating = translates.pop()!;
        if (wasTranslating && translates.at(-1)) listener.onClose?.(tag);
        else if (wasTranslating) keptFrom = { ...tag, name: keptFrom!.name };
        else if (translates.at(-1)) listener.onKept({ ...keptFrom!, end: tag.end });
      },
      oncomment: onOther,
      onprocessinginstruction: onOther,
    },
    { decodeEntities: false, xmlMode: xml !== undefined },
  );
  parser.end(html);
}
