import { expect, test } from 'vitest';
import { calibrationError, rankCorrelation } from './agreement.ts';

test('rank correlation gives ties their mean rank', () => {
  // The ranks are 1 to 5, and 1, 2, 3.5, 5, 3.5.
  expect(rankCorrelation([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(8 / Math.sqrt(10 * 9.5), 12);
  expect([rankCorrelation([1, 2, 9], [3, 2, 1]), rankCorrelation([1, 1], [1, 2])]).toEqual([-1, 0]);
});

test('errors cancel within a bin, but not between bins', () => {
  const predicted = Array.from({ length: 20 }, (_, index) => index / 20);
  const offBy = (error) => predicted.map((value, index) => value + error(index));
  expect(
    calibrationError(
      predicted,
      offBy((index) => (index % 2 ? 0.1 : -0.1)),
    ),
  ).toBeCloseTo(0, 12);
  expect(
    calibrationError(
      predicted,
      offBy((index) => (index < 10 ? 0.1 : -0.1)),
    ),
  ).toBeCloseTo(0.1, 12);
});
