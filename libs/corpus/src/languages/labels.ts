// What files call a language: `EN`, `en-US`, `eng_Latn`, `English (US)`, `Deutsch`, `text_en`.

const MAX_LABEL_LENGTH = 60;
const TAG = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/;
const FILLER = /(?<![^\s_:-])(text|sentences?|segments?|strings?|source|src|target|tgt|translations?)(?![^\s_:-])/g;
/** Indonesian, Norwegian and Ndebele, but more often a column of row numbers. */
const DOUBTFUL = /^\s*(id|no|nr)\s*$/i;

/** How well a label fits a language: 0 is not at all, and `en` fits `en` better than `en-US`, and that than `en-GB`. */
export function fit(label: string, language: string, other?: string): number {
  const wanted = tagOf(language);
  if (tagOf(label) === wanted) return DOUBTFUL.test(label) ? 1 : 4;
  const locale = localeOf(wanted);
  const fits = formsOf(label).map((form) => {
    if (tagOf(form) === wanted) return 3;
    if (!locale) return 0;
    const named = localeOf(tagOf(form));
    if (named?.language === locale.language) return named.maximize().baseName === locale.maximize().baseName ? 3 : 2;
    const speakers = ['en', locale.language, localeOf(tagOf(other ?? ''))?.language ?? 'en'];
    return speakers.some((speaker) => nameOf(locale.language, speaker) === form) ? 2 : 0;
  });
  return Math.max(0, ...fits);
}

/** The usual code of the language that a label names, if it is one that Node knows. */
export function languageNamed(label: string): string | undefined {
  for (const form of formsOf(label)) {
    const code = localeOf(tagOf(form))?.language;
    if (code && nameOf(code, 'en')) return code;
    if (codesByName().has(form)) return codesByName().get(form);
  }
  return undefined;
}

/** The distinct languages among a header's labels, in their order. */
export function languagesNamed(labels: readonly string[]): string[] {
  const among = (some: readonly string[]): string[] => [
    ...new Set(some.map(languageNamed).filter((code) => code !== undefined)),
  ];
  const sure = among(labels.filter((label) => !DOUBTFUL.test(label)));
  return sure.length > 1 || labels.length > 2 ? sure : among(labels);
}

/** Matches a letter of the script that a language is usually written in. */
export function scriptOf(language: string): RegExp | undefined {
  const script = localeOf(tagOf(language))?.maximize().script;
  try {
    return script
      ? new RegExp(`\\p{Script=${script.replace(/Han[st]|Jpan/, 'Han').replace('Kore', 'Hangul')}}`, 'u')
      : undefined;
  } catch {
    return undefined;
  }
}

/** "Source (en)" gives "en", and "English text (US)" gives "english" and "us". */
function formsOf(label: string): string[] {
  if (label.length > MAX_LABEL_LENGTH) return [];
  const parts = label
    .normalize()
    .toLowerCase()
    .split(/[()[\]]/, 2);
  const forms = parts.map((part) => part.replace(FILLER, '').replace(/^[\s_:-]+|[\s_:-]+$/g, ''));
  return forms.filter(Boolean);
}

/** gettext's `sr_RS.UTF-8@latin` gives `sr-rs`. */
function tagOf(label: string): string {
  return label
    .trim()
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/(\.utf-?8)?(@[a-z]+)?$/, '');
}

/** It knows that `deu` and `ger` are `de`, and `cmn` is `zh`. */
function localeOf(tag: string): Intl.Locale | undefined {
  if (!TAG.test(tag)) return undefined;
  try {
    return new Intl.Locale(tag);
  } catch {
    return new Intl.Locale(tag.split('-')[0]);
  }
}

const displayNames = new Map<string, Intl.DisplayNames>();

function nameOf(code: string, speaker: string): string | undefined {
  const names =
    displayNames.get(speaker) ?? new Intl.DisplayNames([speaker, 'en'], { type: 'language', fallback: 'none' });
  displayNames.set(speaker, names);
  return names.of(code)?.toLowerCase();
}

let codes: Map<string, string> | undefined;

/** The languages that have a two-letter code, by their English names and their own. */
export function codesByName(): Map<string, string> {
  if (codes) return codes;
  codes = new Map();
  for (let number = 0; number < 36 ** 2; number++) {
    const code = localeOf(number.toString(36))?.language;
    if (code && nameOf(code, 'en')) for (const speaker of ['en', code]) codes.set(nameOf(code, speaker) ?? code, code);
  }
  return codes;
}
