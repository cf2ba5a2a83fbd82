import { expect, test } from 'vitest';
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

test('a beam goes on with its best hypothesis, though poor ones have ended before it', () => {
  const sure = (prefix) => (prefix.length < 6 ? odds(0.03, 0.95, 0.01, 0.01) : odds(0.95, 0.03, 0.01, 0.01));
  expect(searchWith(2, sure).tokens).toEqual(Array(6).fill(A));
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
