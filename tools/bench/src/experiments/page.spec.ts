import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inCheckout } from '../command.ts';
import { tablesIn, withTable } from './page.ts';

test('a table replaces only its own, and is taken as text', () => {
  const page = 'Before\n<!-- a -->\n<!-- end -->\nBetween\n<!-- b -->\nold\n<!-- end -->\nAfter\n';
  expect(Object.fromEntries(tablesIn(page))).toEqual({ a: '', b: 'old' });
  expect(withTable(page, 'a', '| $& |')).toBe(page.replace('<!-- a -->\n', () => '<!-- a -->\n\n| $& |\n\n'));
});

test('the page has a place for each experiment', () => {
  const places = [...tablesIn(readFileSync(inCheckout('docs/experiments.md'), 'utf8')).keys()];
  expect(places.map((name) => `${name}.yaml`).sort()).toEqual(readdirSync(inCheckout('recipes/experiments')).sort());
});
