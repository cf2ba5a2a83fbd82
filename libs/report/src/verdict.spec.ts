import { expect, test } from 'vitest';
import { verdictOf } from './verdict.ts';

const system = (name, objective, score, pValue) => ({
  name,
  objective,
  test: { bleu: { score, pValue }, chrf: { score: 50 } },
});
const judge = (baseline, ...systems) =>
  verdictOf({ baseline, systems, untranslated: { test: system('', '', 0.5).test } });

test.each([
  [
    'good',
    'Pre-training helped, by 4.5 BLEU',
    'baseline',
    system('main', 'csp', 22.5, 0.001),
    system('baseline', 'none', 18),
  ],
  [
    'bad',
    'Pre-training hurt, by 2.0 BLEU',
    'baseline',
    system('main', 'csp', 16, 0.01),
    system('baseline', 'none', 18),
  ],
  [
    'open',
    'Pre-training made no clear difference',
    'baseline',
    system('main', 'csp', 19, 0.2),
    system('baseline', 'none', 18),
  ],
  [
    'good',
    'Pre-training helped, by 3.0 BLEU',
    'main',
    system('main', 'none', 18),
    system('switched', 'csp', 21, 0.001),
  ],
  ['good', 'Pre-training helped, by 3.0 BLEU', 'main', system('main', 'csp', 21), system('plain', 'none', 18, 0.001)],
  ['bad', 'main is behind masked', 'main', system('main', 'csp', 20), system('masked', 'mass', 21, 0.01)],
  // There is no p-value where two systems were scored on different sentences.
  [
    'open',
    '20.0 BLEU and 50.0 chrF on the test set',
    'baseline',
    system('main', 'csp', 20),
    system('baseline', 'none', 9),
  ],
])('%s: %s', (tone, headline, baseline, ...systems) => {
  expect(judge(baseline, ...systems)).toMatchObject({ tone, headline });
});

test('a system alone stands beside the untranslated source, and is told how to get a baseline', () => {
  expect(judge('main', system('main', 'csp', 20))).toMatchObject({
    detail: expect.stringContaining('source gets 0.5'),
    line: expect.stringContaining('objective: none'),
  });
});
