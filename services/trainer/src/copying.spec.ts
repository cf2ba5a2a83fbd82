import { expect, test } from 'vitest';
import { copyRate, copyWarnings } from './copying.ts';

test('the copy rate counts words, whatever their case, and no numbers or punctuation', () => {
  expect(copyRate(['Anna runs 5 km.', ''], ['anna läuft 5 weit.', 'ja'])).toBe(1 / 4);
  expect(copyRate(['a'], [''])).toBe(0);
});

test('a model that mostly copies is reported with its rate', () => {
  expect(copyWarnings(0.2)).toEqual([]);
  expect(copyWarnings(0.93)).toEqual([expect.stringContaining('copies its input: 93%')]);
});

test('words that the references copy too are not held against a model', () => {
  expect(copyWarnings(0.62, 0.53)).toEqual([]);
  expect(copyWarnings(0.93, 0.53)).toEqual([expect.stringContaining('copies its input: 93%')]);
});
