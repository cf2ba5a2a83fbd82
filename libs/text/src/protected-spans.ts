/** Han characters and their punctuation end a URL, since Chinese puts no space after one. */
const WIDE = '\\p{Script=Han}\\u3001-\\u303f\\uff01-\\uff60';

const URL_CHARACTER = `[^\\s<>"()“”„«»${WIDE}]`;
const URL_BODY = `(?:${URL_CHARACTER}|\\(${URL_CHARACTER}{0,200}\\)){1,2000}(?<![.,;:!?'’\\]])`;
const TAG = /<\/?[A-Za-z][\w:.-]{0,63}(?: +[\w:.-]{1,64}=(?:"[^"<\r\n]*"|'[^'<\r\n]*'|[^\s"'<>]+)){0,32} ?\/?>/u;
const CONVERSION = /[-+#]?\d{0,3}(?:\.\d{1,2})?(?:hh?|ll?|z)?[sdiufFeEgGxXoc@]/u.source;

/** Where two begin at one place, the earlier kind wins. */
const KINDS = [
  `\\b(?:(?:https?|ftps?|file)://|www\\.)${URL_BODY}`,
  /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/u.source,
  TAG.source,
  // %1$s, %(name)s
  `%(?:\\d{1,2}\\$|\\(\\w+\\))${CONVERSION}`,
  // %PRODUCTNAME, %NAME%
  /%[A-Z][A-Z\d_]+(?:%(?![A-Za-z\d]))?/u.source,
  // %s, %.2f, %@
  `%${CONVERSION}(?![A-Za-z])`,
  // %1, %value; but not German's 50%ig
  /%\d+|(?<!\d)%[A-Za-z]\w*(?:%(?![A-Za-z\d]))?/u.source,
  // {{name}}, {count}, {0:.2f}, {}, ${name}, %{name}, { $name }
  /\{\{[^{}\r\n]{1,80}\}\}|[$%]?\{(?:[\w.]*(?:[:!,][^{}\r\n]{1,40})?| [$-][\w-]+ )\}/u.source,
  // $(ARG1), $name$, $NAME, $1; but not $100 or $1.50
  /\$\(\w+\)|\$[A-Za-z]\w*(?:\$(?![A-Za-z\d]))?|\$[1-9](?![.,]?\d)(?:\$(?![A-Za-z\d(]))?/u.source,
  /#[A-Za-z]\w*#/u.source,
];
const SPAN = new RegExp(KINDS.join('|'), 'gu');
/** Most lines have none of these, and so skip the long pattern. */
const SIGN = /[%$<{#@]|:\/\/|www\./;

const ORDERED_KINDS = [new RegExp(`^${TAG.source}$`, 'u'), new RegExp(`^%${CONVERSION}$`, 'u')];

/** The format placeholders, tags, URLs and e-mail addresses of a text. */
export function findSpans(text: string): string[] {
  return (SIGN.test(text) && text.match(SPAN)) || [];
}

export function replaceSpans(text: string, replacement: (placeholder: string) => string): string {
  return SIGN.test(text) ? text.replace(SPAN, replacement) : text;
}

/**
 * Placeholders of one such kind must keep their order: tags, or they would no longer nest, and unnumbered printf
 * conversions, or they would take each other's arguments. The others give -1.
 */
export function orderedKind(placeholder: string): number {
  return ORDERED_KINDS.findIndex((kind) => kind.test(placeholder));
}
