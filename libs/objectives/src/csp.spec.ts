import { Random } from '@macaronic/random';
import { FIRST_TEXT_ID, SPECIAL } from '@macaronic/subword';
import { describe, expect, test } from 'vitest';
import { cspGloss, cspSentence, cspSpan } from './csp.ts';
import { tokenMatcher } from './matchers.ts';
import { createSwitching } from './switching.ts';

// Token 100 + n translates to 200 + n, 300 + n or 400 + n. The vocabulary is so large that a random token is none of them.
const tokenizer = {
  size: 10_000_000,
  idOf: Number,
  isFixed: (id) => id === 99,
  languageId: (code) => ['en', 'de'].indexOf(code),
};
const DIRECTION = { from: 'de', to: 'en' };
const PROBABILITIES = [0.6, 0.3, 0.1];
const sentenceOf = (length) => Int32Array.from({ length }, (_, position) => 100 + position);
const lexicon = new Map(
  Array.from(sentenceOf(40), (id) => [
    String(id),
    PROBABILITIES.map((probability, rank) => ({ target: String(id + 100 * (rank + 1)), probability })),
  ]),
);
const draw = (objective, sentence, count = 10_000, rows = lexicon) => {
  const switching = createSwitching(
    DIRECTION,
    { lexicons: [{ matcher: tokenMatcher(rows, tokenizer), weight: 1 }] },
    tokenizer,
    new Random(1),
  );
  return Array.from({ length: count }, () => objective(sentence, switching));
};
const shareOf = (items, holds) => items.filter(holds).length / items.length;
const isKept = (id) => id >= 100 && id < 200;
const isTranslated = (id) => id >= 200 && id < 500;

describe('the span objective', () => {
  const sentence = sentenceOf(20);
  const examples = draw(cspSpan, sentence);
  const inSpans = examples.flatMap(({ encoder, decoder }) =>
    Array.from(decoder.positions, (position) => encoder.ids[position]),
  );

  test('translates 80% of the span, randomises 10% and keeps 10%', () => {
    expect(shareOf(inSpans, isTranslated)).toBeCloseTo(0.8, 2);
    expect(shareOf(inSpans, isKept)).toBeCloseTo(0.1, 2);
    expect(shareOf(inSpans, (id) => id >= 500)).toBeCloseTo(0.1, 2);
  });

  test("draws translations by the lexicon's probabilities", () => {
    const translated = inSpans.filter(isTranslated);
    PROBABILITIES.forEach((probability, rank) => {
      expect(shareOf(translated, (id) => Math.floor(id / 100) === rank + 2)).toBeCloseTo(probability, 2);
    });
  });

  test('opens the sentence 20% of the time, closes it 20%, and else starts anywhere', () => {
    for (let start = 0; start <= 10; start++) {
      const expected = 0.6 / 11 + (start === 0 || start === 10 ? 0.2 : 0);
      expect(shareOf(examples, ({ decoder }) => decoder.positions[0] === start)).toBeCloseTo(expected, 1.6);
    }
  });

  test.each([1, 2, 7, 20])(
    'restores half of %i tokens, at their places in the sentence, and touches no other',
    (length) => {
      const original = [...sentenceOf(length)];
      for (const { encoder, decoder } of draw(cspSpan, sentenceOf(length), 100)) {
        const [u, v] = [decoder.positions[0], decoder.positions[0] + Math.ceil(length / 2)];
        expect([...decoder.positions]).toEqual([...original.keys()].slice(u, v));
        expect([...decoder.targets]).toEqual(original.slice(u, v));
        expect([...decoder.ids]).toEqual([SPECIAL.start, ...original].slice(u, v));
        expect([...encoder.ids].toSpliced(u, v - u)).toEqual([...original, SPECIAL.end].toSpliced(u, v - u));
        expect(decoder.language).toBe(1);
      }
    },
  );

  test('keeps a token that has no lexicon row', () => {
    const ids = draw(cspSpan, sentenceOf(1), 10_000, new Map()).map(({ encoder }) => encoder.ids[0]);
    expect(shareOf(ids, isKept)).toBeCloseTo(0.9, 1.7);
  });
});

describe('the whole-sentence objective', () => {
  const sentence = sentenceOf(40);
  const examples = draw(cspSentence, sentence, 4000);
  const inputs = examples.map(({ encoder }) => [...encoder.ids].slice(0, -1));

  test('restores the whole sentence, and its end', () => {
    expect([...examples[0].decoder.ids]).toEqual([SPECIAL.start, ...sentence]);
    expect([...examples[0].decoder.targets]).toEqual([...sentence, SPECIAL.end]);
  });

  test('switches 65% of tokens on average, at a rate that differs between sentences', () => {
    expect(shareOf(inputs.flat(), isTranslated)).toBeCloseTo(0.65 * 0.8, 1.7);
    expect(shareOf(inputs.flat(), (id) => id >= 500)).toBeCloseTo(0.65 * 0.1, 2);
    const rates = inputs.map((ids) => shareOf(ids, isTranslated));
    expect(shareOf(rates, (rate) => rate < 0.35)).toBeGreaterThan(0.1);
    expect(shareOf(rates, (rate) => rate > 0.7)).toBeGreaterThan(0.1);
  });

  test('moves tokens by fewer than three places', () => {
    const moves = inputs.flatMap((ids) =>
      ids.flatMap((id, position) => (id < 500 && id >= 100 ? [(id % 100) - position] : [])),
    );
    expect(new Set(moves)).toEqual(new Set([-2, -1, 0, 1, 2]));
  });
});

test('a gloss translates 81% of its tokens, and its target is the whole sentence', () => {
  const examples = draw(cspGloss, sentenceOf(20));
  expect(
    shareOf(
      examples.flatMap(({ encoder }) => Array.from(encoder.ids).slice(0, -1)),
      isTranslated,
    ),
  ).toBeCloseTo(0.81, 2);
  expect(Array.from(examples[0].decoder.targets)).toEqual([...sentenceOf(20), SPECIAL.end]);
});

test('a random token is never a special one', () => {
  const { randomToken } = createSwitching(DIRECTION, {}, { ...tokenizer, size: FIRST_TEXT_ID + 2 }, new Random(1));
  expect(new Set(Array.from({ length: 100 }, () => randomToken(7)))).toEqual(
    new Set([FIRST_TEXT_ID, FIRST_TEXT_ID + 1]),
  );
});

test('a placeholder is never switched, nor drawn as a translation', () => {
  const rows = new Map([
    ['99', [{ target: '200', probability: 1 }]],
    ['100', [{ target: '99', probability: 1 }]],
  ]);
  for (const { encoder } of draw(cspSentence, Int32Array.of(99, 100), 500, rows)) {
    expect(encoder.ids.filter((id) => id === 99)).toHaveLength(1);
  }
});

test('merged lexicons are drawn by weight where both know a token, and alone where one does', () => {
  const only = (weight, ...entries) => ({
    weight,
    matcher: tokenMatcher(
      new Map(entries.map(([source, target]) => [source, [{ target, probability: 1 }]])),
      tokenizer,
    ),
  });
  const lexicons = [only(3, ['100', '200']), only(1, ['100', '300'], ['101', '301'])];
  const switching = createSwitching(DIRECTION, { lexicons }, tokenizer, new Random(1));
  const drawn = Array.from({ length: 4000 }, () => switching.units(sentenceOf(2)).flatMap((unit) => unit.translate()));
  expect(shareOf(drawn, ([first]) => first === 200)).toBeCloseTo(0.75, 1.5);
  expect(shareOf(drawn, ([, second]) => second === 301)).toBe(1);
});
