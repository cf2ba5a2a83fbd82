import { learnTokenizer, SPECIAL, Tokenizer } from '@macaronic/subword';
import { describe, expect, test } from 'vitest';
import { translateLines } from './index.ts';
import { search } from './search.ts';
import { tableDecoder } from './table-decoder.fixture.ts';

const [A, B, C] = [4, 5, 6];
const odds = (end, a, b, c) => [0, 0, end, 0, a, b, c];
const searchWith = (beam, probabilitiesOf) =>
  search(
    tableDecoder((_, prefix) => probabilitiesOf(prefix)),
    [[A]],
    { language: 0, beam, positions: 32 },
  )[0];

test('a beam finds the better translation behind a worse first token', () => {
  const model = ([first, second]) =>
    !first
      ? odds(0.01, 0.55, 0.4, 0.04)
      : first === A && !second
        ? odds(0.34, 0.2, 0.23, 0.23)
        : odds(0.97, 0.01, 0.01, 0.01);
  expect(searchWith(1, model).tokens).toEqual([A]);
  expect(searchWith(2, model).tokens).toEqual([B]);
  expect(searchWith(2, model).score).toBeCloseTo(Math.log(0.4 * 0.97) / 2, 5);
});

test.each([1, 3])('a beam of %i never gives an empty translation', (beam) => {
  expect(searchWith(beam, () => odds(0.9, 0.02, 0.03, 0.05)).tokens[0]).toBe(C);
});

test.each([1, 2])('a beam of %i stops a model that never ends', (beam) => {
  expect(searchWith(beam, () => odds(0, 0.6, 0.3, 0.1)).tokens).toEqual(Array(12).fill(A));
});

test('the caller can set the longest translation', () => {
  const endless = tableDecoder(() => odds(0, 0.6, 0.3, 0.1));
  const settings = { language: 0, beam: 1, positions: 5, maxLength: (tokens) => 1.5 * tokens };
  const found = search(endless, [[A, A], Array(4).fill(A)], settings);
  expect(found.map(({ tokens }) => tokens.length)).toEqual([3, 5]);
});

describe('translating lines with a model that copies', async () => {
  const sentence = 'the cat sat on the mat.';
  const tokenizer = Tokenizer.fromJson(
    await learnTokenizer([Array(9).fill(sentence)], { size: 300, lowercase: false }),
  );
  const seen = [];
  const copier = tableDecoder((source, prefix) => {
    if (prefix.length === 0) seen.push(tokenizer.decode(source));
    return Array.from({ length: tokenizer.size }, (_, id) => Number(id === (source[prefix.length] ?? SPECIAL.end)));
  });
  const translate = (lines) => translateLines(copier, tokenizer, lines, { language: 0, beam: 1, positions: 40 });

  test('keeps their order, and leaves blank ones empty', () => {
    expect(translate([sentence, '', 'cat', ' \t', 'the mat'])).toEqual({
      lines: [sentence, '', 'cat', '', 'the mat'],
      split: [],
    });
  });

  test('cuts a line of 2,000 words at the ends of sentences, and loses nothing', () => {
    const lines = ['cat', Array(334).fill(sentence).join(' '), 'mat'];
    seen.length = 0;
    expect(translate(lines)).toEqual({ lines, split: [1] });
    expect(new Set(seen)).toEqual(new Set(['cat', 'mat', `${sentence} ${sentence}`]));
  });
});
