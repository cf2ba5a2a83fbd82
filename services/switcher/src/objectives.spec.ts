import { createTestContext } from '@macaronic/jobs/testing';
import { alm } from '@macaronic/objectives';
import { Random } from '@macaronic/random';
import { SPECIAL } from '@macaronic/subword';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { createWorkshop } from './material.fixture.ts';
import { createSwitching } from './switching.ts';

const context = await createTestContext();
afterAll(() => context[Symbol.asyncDispose]());

// Word n is "an" in one language and "bn" in the other. Monolingual text has words of its own, "cn" and "dn".
const numbers = (from, count) => Array.from({ length: count }, (_, index) => from + index);
const spell = (letter, words) => words.map((word) => letter + word).join(' ');
const [a, b, c, d] = [...'abcd'].map((letter) => numbers(0, 5).map((first) => spell(letter, numbers(first, 20))));
const { tokenizer, encode, lexiconsOf, examplesOf } = await createWorkshop(context, [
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

describe('ALM', async () => {
  const examples = await examplesOf('alm', fields, 100_000);

  test('mixes 10% plain source, 10% plain target, and 80% switched, in equal halves of either major language', () => {
    const count = (example, letter) => letters(example).split(letter).length - 1;
    const shares = [
      (example) => count(example, 'c') === 20,
      (example) => count(example, 'd') === 20,
      (example) => count(example, 'a') === 15 && count(example, 'b') === 5,
      (example) => count(example, 'b') === 15 && count(example, 'a') === 5,
    ].map((holds) => Number(shareOf(examples, holds).toFixed(2)));
    expect(shares).toEqual([0.1, 0.1, 0.4, 0.4]);
  });

  test('makes several samples of a pair', () => {
    expect(new Set(examples.map((example) => unmasked(example).join())).size).toBeGreaterThan(3000);
  });

  test('predicts 15% of the tokens, with no decoder: 80% masked, 10% random and 10% kept', () => {
    const predicted = examples.flatMap(({ encoder: { ids, targets } }) =>
      Array.from(targets.places, (place, index) => [ids[place], targets.ids[index]]),
    );
    expect(predicted.length / examples.length / 20).toBeCloseTo(0.15, 2);
    expect(shareOf(predicted, ([shown]) => shown === SPECIAL.mask)).toBeCloseTo(0.8, 1.7);
    expect(shareOf(predicted, ([shown, target]) => shown === target)).toBeCloseTo(0.1, 1.7);
    expect(examples.filter(({ decoder }) => decoder)).toEqual([]);
  });

  test('replaces under 30% of the words, by phrases of at most four words that the other sentence holds', () => {
    const phrase = fc.record({ first: fc.nat(23), length: fc.integer({ min: 1, max: 6 }) });
    let replacedInAll = 0;
    const property = fc.property(
      fc.integer({ min: 1, max: 24 }),
      fc.integer({ min: 1, max: 24 }),
      fc.array(phrase, { size: 'large' }),
      fc.nat(),
      (length, heldWords, phrases, seed) => {
        const rows = phrases.map(({ first, length }) => [
          spell('a', numbers(first, length)),
          [{ target: spell('b', numbers(first, length)) }],
        ]);
        const switching = createSwitching(0, { phraseTable: new Map(rows) }, tokenizer, new Random(seed));
        const [major, minor] = [spell('a', numbers(0, length)), spell('b', numbers(0, heldWords))].map((text) =>
          Int32Array.from(tokenizer.encode(text)),
        );
        const words = unmasked(alm(major, minor, switching));
        const replaced = numbers(0, length).filter((place) => words[place] === `b${place}`);
        expect(words.map((word) => Number(word.slice(1)))).toEqual(numbers(0, length));
        expect(10 * replaced.length).toBeLessThan(3 * length);
        for (const place of replaced) {
          const allows = ({ first, length }) =>
            length <= 4 &&
            first + length <= heldWords &&
            numbers(first, length).includes(place) &&
            numbers(first, length).every((word) => replaced.includes(word));
          expect(phrases.some(allows)).toBe(true);
        }
        replacedInAll += replaced.length;
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
    expect(replacedInAll).toBeGreaterThan(200);
  });

  test('takes the most probable counterpart that the other sentence holds', () => {
    const phraseTable = new Map([['a1', ['b9', 'b2 b3', 'b1'].map((target) => ({ target }))]]);
    const [major, minor] = ['a0 a1 a2 a3', 'b0 b1 b2 b3'].map((text) => Int32Array.from(tokenizer.encode(text)));
    const example = alm(major, minor, createSwitching(0, { phraseTable }, tokenizer, new Random(1)));
    expect(unmasked(example).join(' ')).toBe('a0 b2 b3 a2 a3');
  });
});

test('MASS masks 80% of half the sentence, and hides exactly the masks from the decoder', async () => {
  const examples = await examplesOf('mass', fields, 20_000);
  for (const { encoder, decoder } of examples) {
    expect([...(encoder.hidden ?? [])]).toEqual(
      [...encoder.ids.keys()].filter((place) => encoder.ids[place] === SPECIAL.mask),
    );
    expect([...decoder.positions]).toEqual(expect.arrayContaining([...(encoder.hidden ?? [])]));
    expect(decoder.targets).toHaveLength(10);
  }
  expect(examples.flatMap(({ encoder }) => [...(encoder.hidden ?? [])]).length / examples.length).toBeCloseTo(8, 0.7);
});

test('TLM joins a pair with positions that restart', async () => {
  const joined = (await examplesOf('tlm', fields, 2000)).filter((example) => /[ab]/.test(letters(example)));
  expect(new Set(joined.map(letters))).toEqual(
    new Set(['a'.repeat(20) + 'b'.repeat(20), 'b'.repeat(20) + 'a'.repeat(20)]),
  );
  expect([...joined[0].encoder.positions]).toEqual([...numbers(0, 21), ...numbers(0, 21)]);
});

test('a switched source holds words of its target, which stays whole', async () => {
  for (const example of await examplesOf('switched-source', fields, 2000)) {
    expect(letters(example)).toMatch(/^(a*b){1,8}a*$/);
    expect(tokenizer.decode(example.decoder.targets)).toBe(unmasked(example).join(' ').replaceAll('a', 'b'));
    expect(example.decoder.language).toBe(1);
  }
});

test('denoising drops a tenth of the tokens and blanks a tenth', async () => {
  const examples = await examplesOf('denoise', fields, 50_000);
  const ids = examples.flatMap(({ encoder }) => [...encoder.ids].slice(0, -1));
  expect(ids.length / examples.length / 20).toBeCloseTo(0.9, 2);
  expect(shareOf(ids, (id) => id === SPECIAL.mask)).toBeCloseTo(0.1, 2);
});
