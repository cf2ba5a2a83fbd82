import { expect, test } from 'vitest';
import { Random } from './random.ts';

const draw = (count, next) => Array.from({ length: count }, next);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('each list of seeds gives its own repeatable stream', () => {
  const first = (...seeds) => new Random(...seeds).uint32();
  expect(first(1, 2)).toBe(first(1, 2));
  expect(new Set([first(1), first(2), first(1, 0), first(1, 2), first(2, 1)]).size).toBe(5);
});

test('normal draws have mean 0 and variance 1', () => {
  const random = new Random(1);
  const values = draw(50_000, () => random.normal());
  expect(mean(values)).toBeCloseTo(0, 1);
  expect(mean(values.map((value) => value ** 2))).toBeCloseTo(1, 1);
});

test('a shuffle gives every order equally often', () => {
  const random = new Random(1);
  const orders = draw(12_000, () => random.shuffle([1, 2, 3]).join(''));
  for (const order of ['123', '132', '213', '231', '312', '321']) {
    expect(mean(orders.map((drawn) => Number(drawn === order)))).toBeCloseTo(1 / 6, 1.7);
  }
});
