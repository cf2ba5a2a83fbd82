import { expect, test } from 'vitest';
import { finetuningOf } from './finetune.ts';

const withoutPretraining = (pairs, finetune = {}) =>
  finetuningOf(
    { data: { parallel: 'pairs.tsv' }, pretrain: { objective: 'none' }, finetune: { optimizer: 'adam', ...finetune } },
    { effort: 'standard', width: 128, pairs, sentences: 2 * pairs },
  );

test('with Adam and no pre-training, a few pairs are trained on until validation stops improving', () => {
  expect(withoutPretraining(9999)).toMatchObject({ steps: 109_990, decay: 'inverse-sqrt', dropout: 0.3, patience: 4 });
});

test('with Adam and no pre-training, many pairs get a step each, and a rate that falls to zero', () => {
  expect(withoutPretraining(10_000)).toMatchObject({ steps: 10_000, decay: 'linear', dropout: 0.1, patience: 0 });
});

test.each([2000, 30_000])('with %i pairs, a short training still warms up and validates in time', (pairs) => {
  const { steps, warmupSteps, validateEvery } = withoutPretraining(pairs, { steps: 100 });
  expect([steps, warmupSteps]).toEqual([100, 10]);
  expect(validateEvery).toBeLessThanOrEqual(20);
});
