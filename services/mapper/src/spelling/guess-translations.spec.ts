import { expect, test } from 'vitest';
import { guessTranslations } from './guess-translations.ts';

const wordsOf = (counts) =>
  new Map(Object.entries(counts).map(([spelling, count]) => [spelling.toLowerCase(), { spelling, count }]));
const KNOWN = new Map(
  Object.entries({ wučerka: 'Lehrerin', kitabu: 'Buch', dźěło: 'Arbeit', Martina: 'Martina', a: 'und' }).map(
    ([source, target]) => [source, [{ target, probability: 1 }]],
  ),
);
const TARGETS = wordsOf({ und: 1000, Universität: 20, Berlin: 20, Dose: 20, Wučerki: 1, Martin: 5 });

const guess = (word, count = 10) =>
  guessTranslations(KNOWN, wordsOf({ a: 1000, [word]: count }), TARGETS).get(word.toLowerCase())?.[0].target;

test.each([
  ['a word with another ending', 'wučerkam', 'Lehrerin'],
  ['a word with another prefix', 'vitabu', 'Buch'],
  ['a cognate', 'uniwersita', 'Universität'],
  ['a name that both languages have', 'Berlin', 'Berlin'],
  ['a word like no other', 'žiwjenje', undefined],
  ['a short word that is alike by chance', 'dosć', undefined],
  ['a word that resembles a known name', 'Martinskeje', undefined],
  ['a word that is known already', 'dźěło', undefined],
])('%s: %s gives %s', (_, word, translation) => {
  expect(guess(word)).toBe(translation);
});

test('a common word is not translated by itself, though the other text quotes it', () => {
  expect(guess('wučerki', 100)).toBe('Lehrerin');
});

test('a word that may be omitted gets no guess, and gives none', () => {
  const known = new Map([['einer', [{ target: '', probability: 1 }]]]);
  expect(guessTranslations(known, wordsOf({ einer: 50, einerlei: 5 }), wordsOf({ Eimer: 50 })).size).toBe(0);
});
