import { formatLinks } from '@macaronic/corpus';
import { expect, test } from 'vitest';
import { growDiagFinalAnd } from './symmetrise.ts';

test.each([
  ['agreed links grow into a chain of neighbours', [0, 0, 0], [0], '0-0 0-1 0-2'],
  ['and diagonally, from either direction', [0, -1], [0, 1], '0-0 1-1'],
  ['a far link between two free words is added last', [0, -1, 2], [0, -1, -1], '0-0 2-2'],
  ['but not if one of its words is linked', [0, -1, 0], [0], '0-0'],
  ['nothing gives nothing', [-1], [], ''],
])('%s', (_, sourceOf, targetOf, links) => {
  expect(formatLinks(growDiagFinalAnd(sourceOf, targetOf))).toBe(links);
});
