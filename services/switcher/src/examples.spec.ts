import { createTestContext } from '@macaronic/jobs/testing';
import { afterAll, expect, test } from 'vitest';
import { createInputs } from './inputs.fixture.ts';

const context = await createTestContext();
afterAll(() => context[Symbol.asyncDispose]());

// Word n is "an" in one language and "bn" in the other. Monolingual text has words of its own, "cn" and "dn".
const numbers = (from, count) => Array.from({ length: count }, (_, index) => from + index);
const spell = (letter, words) => words.map((word) => letter + word).join(' ');
const [a, b, c, d] = [...'abcd'].map((letter) => numbers(0, 5).map((first) => spell(letter, numbers(first, 20))));
const { tokenizer, encode, lexiconsOf, examplesOf } = await createInputs(context, [
  [...a, ...c],
  [...b, ...d],
]);
const table = (from, to) => numbers(0, 24).map((word) => [from + word, to + word]);
const fields = {
  texts: await Promise.all([c, d].map(encode)),
  pairs: { source: await encode(a), target: await encode(b) },
  phrases: await lexiconsOf(table('a', 'b'), table('b', 'a')),
};
const shareOf = (items, holds) => items.filter(holds).length / items.length;

/** The encoder's input before it was masked. */
function unmasked({ encoder }) {
  const ids = [...encoder.ids];
  encoder.targets?.places.forEach((place, index) => (ids[place] = encoder.targets.ids[index]));
  return tokenizer.decode(ids).split(' ');
}
const letters = (example) =>
  unmasked(example)
    .map(([letter]) => letter)
    .join('');

test('ALM mixes 10% plain source, 10% plain target, and 80% switched, in equal halves of either major language', async () => {
  const examples = await examplesOf('alm', fields, 100_000);
  const count = (example, letter) => letters(example).split(letter).length - 1;
  const shares = [
    (example) => count(example, 'c') === 20,
    (example) => count(example, 'd') === 20,
    (example) => count(example, 'a') === 15 && count(example, 'b') === 5,
    (example) => count(example, 'b') === 15 && count(example, 'a') === 5,
  ].map((holds) => Number(shareOf(examples, holds).toFixed(2)));
  expect(shares).toEqual([0.1, 0.1, 0.4, 0.4]);
});

test('TLM takes its pairs in both orders', async () => {
  const joined = (await examplesOf('tlm', fields, 2000)).map(letters).filter((spelled) => /[ab]/.test(spelled));
  expect(new Set(joined)).toEqual(new Set(['a'.repeat(20) + 'b'.repeat(20), 'b'.repeat(20) + 'a'.repeat(20)]));
});

test.each([
  ['switched-source', [1]],
  ['switched-source-both', [0, 1]],
])('%s writes the languages %j', async (objective, languages) => {
  const examples = await examplesOf(objective, fields, 2000);
  expect(new Set(examples.map(({ decoder }) => decoder.language))).toEqual(new Set(languages));
});
