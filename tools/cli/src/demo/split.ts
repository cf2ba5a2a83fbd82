import { Random } from '@macaronic/random';
import { splitSentences } from './help-text.ts';

const MIN_WORDS = 4;
const MAX_WORDS = 40;
const SEED = 1;

export type Language = 'en' | 'de';
export type Pair = Record<Language, string>;
export const LANGUAGES: readonly Language[] = ['en', 'de'];

export interface Split {
  readonly train: Pair[];
  readonly valid: Pair[];
  readonly test: Pair[];
  readonly mono: Record<Language, string[]>;
}

/** Draws validation and test pairs, and takes every line that holds one of their sentences out of the rest. */
export function splitDemoText(
  pairs: readonly Pair[],
  help: Record<Language, readonly string[]>,
  sizes: { valid: number; test: number },
): Split {
  const random = new Random(SEED);
  const distinct = random.shuffle(distinctBy(pairs, ({ en }) => en));
  const scorable = distinct.filter(
    (pair) => pair.en !== pair.de && LANGUAGES.every((language) => isPhrase(pair[language])),
  );
  const reserved = distinctBy(scorable, ({ de }) => de).slice(0, sizes.valid + sizes.test);
  const leaks = { en: finderOf(reserved.map(({ en }) => en)), de: finderOf(reserved.map(({ de }) => de)) };
  // Each language is shuffled on its own, so that nothing is left of the pages' alignment.
  const monolingual = (language: Language): string[] =>
    random.shuffle(distinctBy(help[language], (line) => line).filter((line) => !leaks[language](line)));
  return {
    train: distinct.filter((pair) => !LANGUAGES.some((language) => leaks[language](pair[language]))),
    valid: reserved.slice(0, sizes.valid),
    test: reserved.slice(sizes.valid),
    mono: { en: monolingual('en'), de: monolingual('de') },
  };
}

/** Case and punctuation are left out, so that `Save as…` and `Save As:` count as the same. */
function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Keeps the first of the items that have the same words, and none that has no words. */
function distinctBy<Item>(items: readonly Item[], textOf: (item: Item) => string): Item[] {
  const seen = new Set(['']);
  return items.filter((item) => {
    const key = wordsOf(textOf(item)).join(' ');
    return !seen.has(key) && seen.add(key);
  });
}

/** One phrase or sentence of real words, with no placeholder or formula. */
function isPhrase(text: string): boolean {
  const words = text.split(' ').filter((word) => /\p{L}{2}/u.test(word)).length;
  return (
    words >= MIN_WORDS && words <= MAX_WORDS && !/[%$#<>{}[\]=|\\]/.test(text) && splitSentences(text).length === 1
  );
}

/** Gives a test of whether a line holds any of the phrases, word for word. Each has at least MIN_WORDS words. */
function finderOf(phrases: readonly string[]): (line: string) => boolean {
  const whole = new Set(phrases.map((phrase) => wordsOf(phrase).join(' ')));
  const openings = new Set(phrases.map((phrase) => wordsOf(phrase).slice(0, MIN_WORDS).join(' ')));
  return (line) => {
    const words = wordsOf(line);
    const span = (start: number, end: number): string => words.slice(start, end).join(' ');
    return words.some(
      (_, start) =>
        openings.has(span(start, start + MIN_WORDS)) && words.some((_, last) => whole.has(span(start, last + 1))),
    );
  };
}
