import { expect, test } from 'vitest';
import { DecoderRows, roundUp } from './decoder-rows.ts';

const ints = (...values) => Int32Array.from(values);

test('sizes are rounded up by at most a half', () => {
  expect([1, 2, 3, 4, 5, 7, 9, 13, 100].map(roundUp)).toEqual([1, 2, 3, 4, 6, 8, 12, 16, 128]);
});

test('a finished sentence keeps its rows until the batch reaches a smaller size', () => {
  const rows = new DecoderRows(6);
  rows.spread(ints(1, 1, 1, 1, 1, 1), ints(0, 1, 2, 3, 4, 5));
  expect(rows.keep(ints(0, 2, 3, 4, 5))).toBeUndefined();
  expect(rows.spread(ints(10, 12, 13, 14, 15), ints(0, 2, 3, 4, 5)).ids).toEqual(ints(10, 0, 12, 13, 14, 15));
  expect(rows.collect(ints(20, 21, 22, 23, 24, 25), 1)).toEqual(ints(20, 22, 23, 24, 25));
  expect(rows.keep(ints(1, 4))).toEqual(ints(2, 5));
  expect(rows.spread(ints(7, 7, 8, 8), ints(1, 1, 4, 4)).parents).toEqual(ints(2, 2, 5, 5));
});
