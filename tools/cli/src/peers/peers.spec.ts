// Against the Python tools themselves. `npm run test:peers` runs these.
import { readFileSync } from 'node:fs';
import { score } from '@macaronic/client';
import { Random } from '@macaronic/random';
import { SPECIAL } from '@macaronic/subword';
import { createTranslatingProject, toyPairs, train } from '@macaronic/testing/toy-project';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pythonRunner } from './python.fixture.ts';

/** Blocks that Python and Node both know, whichever versions of Unicode they have. */
const BLOCKS = [
  [0x20, 0x7e],
  [0x20, 0x7e],
  [0x1c, 0x24f],
  [0x300, 0x3ff],
  [0x400, 0x4ff],
  [0x621, 0x669],
  [0x905, 0x970],
  [0x2000, 0x206f],
  [0x2190, 0x22ff],
  [0x3000, 0x3096],
  [0x4e00, 0x4e20],
  [0xfeff, 0xff9f],
  [0x1f600, 0x1f64f],
  [0x20000, 0x20010],
];
const TRAPS = ['&amp;', '&quot;', '&lt;', '<skipped>', '3.5', '1,000', '2-3', '...', "it's", '(a)', 'İ', 'ΟΔΟΣ'];

const project = createTranslatingProject();
const { macaronic, path } = project;
afterAll(project.remove);

/** Two systems and three references, each a random damage of the same sentences. */
function randomTexts(seed, lines) {
  const random = new Random(seed);
  const pick = (items) => items[random.below(items.length)];
  const character = ([first, last] = pick(BLOCKS)) => String.fromCodePoint(first + random.below(last - first + 1));
  const some = (most, make) => Array.from({ length: random.below(most + 1) }, () => make());
  const word = () => (random.below(8) === 0 ? pick(TRAPS) : some(5, character).join(''));
  const sentences = Array.from({ length: lines }, () => some(14, word));
  const damage = (words) =>
    words.map((kept) => (random.below(5) === 0 ? word() : random.below(9) ? kept : kept.toUpperCase()));
  const [hypotheses, baseline, ...references] = Array.from({ length: 5 }, () =>
    sentences.map((words) => damage(words).join(' ')),
  );
  return { hypotheses, baseline, references };
}

describe.runIf(process.env.MACARONIC_SLOW_TESTS)('the peers', { timeout: 900_000 }, () => {
  let python;
  beforeAll(async () => {
    python = await pythonRunner();
  }, 1_800_000);

  test('sacreBLEU gives our scores on random Unicode, to 1e-9', () => {
    const cases = Array.from({ length: 300 }, (_, seed) => {
      const { hypotheses, references } = randomTexts(seed, 1 + (seed % 23));
      return {
        hypotheses,
        references: references.slice(0, 1 + (seed % 3)),
        tokenize: ['13a', 'intl', 'zh', 'char', 'none'][seed % 5],
        lowercase: seed % 2 === 0,
        chrfWordOrder: seed % 4 < 2 ? 0 : 2,
      };
    });
    const theirs = python('run-sacrebleu.py', [], cases);
    expect(theirs.filter(({ bleu }) => bleu.score > 10).length).toBeGreaterThan(250);
    cases.forEach(({ hypotheses, references, ...options }, seed) => {
      const ours = score(hypotheses, references, options);
      for (const metric of ['bleu', 'chrf'])
        expect(ours[metric].score, `${metric} ${seed}`).toBeCloseTo(theirs[seed][metric].score, 9);
    });
  });

  test('sacreBLEU gives our p-values and intervals, within sampling error', () => {
    const options = { tokenize: '13a', lowercase: false, chrfWordOrder: 2 };
    const cases = [1, 2, 3, 4, 5].map((seed) => ({ ...randomTexts(seed, 200), ...options }));
    python('run-sacrebleu.py', [], cases).forEach((theirs, index) => {
      const { hypotheses, references, baseline } = cases[index];
      const ours = score(hypotheses, references, { ...options, baseline });
      for (const metric of ['bleu', 'chrf']) {
        const [{ pValue, interval }, expected] = [ours[metric], theirs[metric]];
        const standardError = Math.sqrt((expected.pValue * (1 - expected.pValue)) / 1000);
        expect(Math.abs(pValue - expected.pValue)).toBeLessThan(3 * standardError + 0.002);
        expect((interval.high - interval.low) / 2 / expected.halfWidth).toBeCloseTo(1, 0.6);
      }
    });
  });

  test.each([
    ['pre', 'MBartForConditionalGeneration'],
    ['post', 'BartForConditionalGeneration'],
  ])("transformers gives a %s-norm model's greedy translations", async (norm, architecture) => {
    await train(project, norm, ['model.architecture=transformer', `model.norm=${norm}`, 'replace={ aa: { x: a } }']);
    expect(await macaronic(['export', `${norm}/model`, '--out', `${norm}/export`])).toMatchObject({ status: 0 });
    const lines = toyPairs(200, 5).map(({ aa }) => aa.replace('a', 'x'));
    const { stdout } = await macaronic(['translate', `${norm}/model`, '--beam', '1', '--precision', 'float32'], {
      input: lines.join('\n'),
    });
    const ours = stdout.trimEnd().split('\n');
    const theirs = python('run-transformers.py', [path(norm, 'export'), '1'], [...lines, 'a </s> <pad> b']);
    expect(theirs).toMatchObject({ model: architecture, unmatchedWeights: [] });
    expect(new Set(ours).size).toBeGreaterThan(150);
    const agreeing = ours.filter((line, index) => line === theirs.translations[index]);
    expect(agreeing.length).toBeGreaterThanOrEqual(198);
    expect(theirs.ids.at(-1).filter((id) => Object.values(SPECIAL).includes(id))).toEqual([SPECIAL.end]);
  });

  test("TensorBoard reads a run's curves", async () => {
    await train(project);
    const [{ finetune }] = JSON.parse(readFileSync(path('out/results.json'), 'utf8')).systems;
    expect(finetune.losses).toHaveLength(20);
    expect(python('run-tensorboard.py', [path('out/tensorboard/main/finetune')], '')).toMatchObject({
      'train/loss': finetune.losses.map(({ step, loss }) => [step, Math.fround(loss)]),
      'valid/bleu': finetune.history.map(({ step, bleu }) => [step, Math.fround(bleu)]),
    });
  });
});
