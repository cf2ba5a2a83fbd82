import { badInput } from '@macaronic/contracts';
import { pluralFormula } from '@macaronic/corpus';
import type { DocumentContext, Draft } from '../draft.ts';
import { COUNTS, sourceOfForm } from '../plurals.ts';
import { checkTargetLanguage, reviewNote } from '../review.ts';
import { pluralFormsOf, TWO_FORMS } from './plural-forms.ts';
import { poEntriesOf, poLines, type PoEntry } from './po-entries.ts';

/** No language has more forms than this. */
const MAX_FORMS = 10;
/** These messages ask for the translators' names, not for a translation. */
const CREDITS = /^(?:translator[-_]credits|Your (?:names|emails))$/;
const NOTE = '# macaronic: ';

/** Fills in the messages of a PO or POT file that have no translation, and marks them as fuzzy. */
export function readPo(draft: Draft, context: DocumentContext): void {
  const entries = poEntriesOf(draft, context.name);
  if (entries.length === 0) throw badInput(`${context.name} holds no message, so it is not a PO file.`);
  const header = entries.find(({ message }) => message.msgid === '' && !message.msgctxt);
  const hasPlurals = entries.some(({ message }) => message.msgid_plural !== undefined);
  const forms = countsOfForms(completeHeader(draft, header, hasPlurals, context), context.name);
  for (const entry of entries) {
    const { msgid, msgid_plural: plural, msgstr = [] } = entry.message;
    if (msgid === '' || CREDITS.test(msgid) || msgstr.some(Boolean)) continue;
    const sources = plural === undefined ? [msgid] : forms.map((counts) => sourceOfForm(counts, msgid, plural));
    const segments = sources.map((source) => draft.ask(source, entry.translationStart));
    draft.replace(entry, () => {
      const translations = segments.flatMap(({ translated }, form) =>
        poLines(plural === undefined ? 'msgstr' : `msgstr[${form}]`, translated.text),
      );
      const before = draft.source.slice(entry.start, entry.translationStart).trimEnd().split(/\r?\n/);
      return [NOTE + reviewNote(segments), ...markFuzzy(before), ...translations].join(draft.lineEnd);
    });
  }
}

/** Adds the flag to an entry's lines, and takes out the note of an earlier translation. */
function markFuzzy(all: string[]): string[] {
  const lines = all.filter((line) => !line.startsWith(NOTE));
  if (lines.some((line) => /^#,.*\bfuzzy\b/.test(line))) return lines;
  const place = lines.findIndex((line) => /^\s*(?:#[,|]|msg)/.test(line));
  return lines[place].startsWith('#,')
    ? lines.with(place, `#, fuzzy,${lines[place].slice(2)}`)
    : lines.toSpliced(place, 0, '#, fuzzy');
}

/** Fills in a template's blanks, states the encoding that is written, and gives the plural forms. */
function completeHeader(
  draft: Draft,
  entry: PoEntry | undefined,
  hasPlurals: boolean,
  context: DocumentContext,
): string {
  const { to } = context.direction;
  const original = entry?.message.msgstr?.[0] ?? '';
  const lines = original.split('\n').filter(Boolean);
  const placeOf = (field: string): number =>
    lines.findIndex((line) => line.toLowerCase().startsWith(`${field.toLowerCase()}:`));
  const get = (field: string): string => lines[placeOf(field)]?.slice(field.length + 1).trim() ?? '';
  let changed = false;
  const set = (field: string, value: string): void => {
    lines[placeOf(field) < 0 ? lines.length : placeOf(field)] = `${field}: ${value}`;
    changed = true;
  };

  if (get('Language')) checkTargetLanguage(get('Language'), context);
  else set('Language', to.replace('-', '_'));
  if (!/charset=utf-8/i.test(get('Content-Type'))) set('Content-Type', 'text/plain; charset=UTF-8');
  if (!pluralFormula(get('Plural-Forms'), context.name) && (hasPlurals || get('Plural-Forms'))) {
    const known = pluralFormsOf(to);
    if (!known) context.warn(`The plural forms of ${to} are not known, so ${context.name} gets two. Check its header.`);
    set('Plural-Forms', known ?? TWO_FORMS);
  }

  const written = poLines('msgstr', `${lines.join('\n')}\n`);
  if (!entry) draft.insert(0, () => ['msgid ""', ...written, '', ''].join(draft.lineEnd));
  else if (changed) draft.replace({ start: entry.translationStart, end: entry.end }, () => written.join(draft.lineEnd));
  return get('Plural-Forms') || TWO_FORMS;
}

/** Gives, for each form of a Plural-Forms header, the counts that it serves. */
function countsOfForms(header: string, name: string): number[][] {
  const length = Number(/nplurals\s*=\s*(\d+)/.exec(header)?.[1]);
  if (!(length >= 1 && length <= MAX_FORMS)) {
    throw badInput(`${name}: the nplurals of its Plural-Forms header must be from 1 to ${MAX_FORMS}. Correct it.`);
  }
  const formOf = pluralFormula(header, name)!;
  return Array.from({ length }, (_, form) => COUNTS.filter((count) => formOf(count) === form));
}
