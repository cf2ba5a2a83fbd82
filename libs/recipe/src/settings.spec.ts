import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseRecipe } from './parse.ts';
import { withDefaults } from './settings.ts';

const DATA = 'languages: [en, de]\ndata: { parallel: p.tsv, monolingual: { en: m.en, de: m.de } }\n';
const resolve = (extra, { pairs = 2000, sentences = 200_000 } = {}, data = DATA) =>
  withDefaults(parseRecipe(data + extra, 'r.yaml'), { pairs, sentences, precision: 'float32' });
/** A back-translated example costs about twice as much as another. */
const workOf = ({ pretrain, finetune }) =>
  (pretrain.steps ?? 0) + finetune.steps * (1 + finetune.synthetic * (1 - finetune.rehearsal));

test('pairs and text get Muon, the light model, and back-translation in both directions', () => {
  expect(resolve('')).toMatchObject({
    effort: 'standard',
    directions: 'both',
    model: { encoderLayers: 4, decoderLayers: 2 },
    pretrain: { optimizer: 'muon' },
    finetune: { optimizer: 'muon', mode: 'semi-supervised' },
  });
});

test("Muon's vocabulary grows with the text, and Adam's does not", () => {
  const sizes = [10_000, 200_000, 10_000_000].map((sentences) => resolve('', { sentences }).vocabulary.size);
  expect(sizes).toEqual([8000, 17_000, 32_000]);
  const adam = resolve('pretrain: { optimizer: adam }\nfinetune: { optimizer: adam }');
  expect(adam).toMatchObject({ vocabulary: { size: 8000 }, pretrain: { variant: 'sentence' } });
});

test('many pairs get a wider model for fewer steps, unless the recipe gives its size or the effort is low', () => {
  const many = { pairs: 60_000, sentences: 300_000 };
  const [wide, light] = ['', 'model: light'].map((keys) => resolve(keys, many));
  expect(wide.model).toEqual({ ...light.model, width: 192, feedForward: 384 });
  expect(workOf(light) / workOf(wide)).toBeCloseTo(2.6, 1);
  for (const keys of ['model: light', 'effort: draft', 'finetune: { optimizer: adam }', 'finetune: { from: old }']) {
    expect(resolve(keys, many).model.width, keys).toBe(128);
  }
  expect(resolve('', { pairs: 5_000_000, sentences: 10_000_000 }).model.width).toBe(256);
});

test.each([
  [2000, [0.03, 0.03, 0.03]],
  [60_000, [0.04, 0.08, 0.13]],
])('with %i pairs, dropout falls only at an effort that seldom repeats them', (pairs, dropouts) => {
  const dropoutAt = (effort) => resolve(`effort: ${effort}`, { pairs, sentences: 300_000 }).finetune.dropout;
  expect(['draft', 'standard', 'thorough'].map(dropoutAt)).toEqual(dropouts);
});

test('on a GPU, `auto` follows the device, and the batches that a recipe leaves open are twice as large', () => {
  const facts = { pairs: 2000, sentences: 200_000, precision: 'bfloat16', engine: 'xla', onGpu: true };
  expect(withDefaults(parseRecipe(`${DATA}pretrain: { batchTokens: 512 }`, 'r.yaml'), facts)).toMatchObject({
    engine: 'xla',
    precision: 'bfloat16',
    pretrain: { batchTokens: 512 },
    finetune: { batchTokens: 4096, steps: resolve('').finetune.steps },
  });
});

test("a section that sets a rate and no optimiser has the first release's defaults", () => {
  expect(resolve('pretrain: { learningRate: 0.003 }\nfinetune: { learningRate: 0.002 }')).toMatchObject({
    directions: 'forward',
    model: { encoderLayers: 4, decoderLayers: 4 },
    pretrain: { optimizer: 'adam', steps: 3500, batchTokens: 1024, warmupSteps: 292, weightDecay: 0 },
    finetune: { optimizer: 'adam', mode: 'supervised', steps: 1750, rehearsal: 0.71, synthetic: 0, weightDecay: 0 },
  });
  expect(resolve('pretrain: { optimizer: muon, learningRate: 0.01 }').pretrain.optimizer).toBe('muon');
});

test('one direction, or no monolingual text, leaves back-translation out', () => {
  const supervised = { directions: 'forward', finetune: { mode: 'supervised', synthetic: 0 } };
  expect(resolve('directions: forward')).toMatchObject(supervised);
  expect(resolve('', { sentences: 4000 }, 'languages: [en, de]\ndata: { parallel: p.tsv }')).toMatchObject(supervised);
});

test('a system without pre-training gets the same work in all', () => {
  for (const effort of ['draft', 'standard', 'thorough']) {
    const baseline = resolve(`effort: ${effort}\npretrain: { objective: none }`);
    expect(workOf(baseline) / workOf(resolve(`effort: ${effort}`))).toBeCloseTo(1, 1);
  }
});

test('for any amount of text, the defaults are a valid recipe, and a tenth more pairs changes them little', () => {
  const amounts = fc.record({ pairs: fc.integer({ min: 1, max: 2_000_000 }), more: fc.nat(5_000_000) });
  const extra = fc.constantFrom('effort: draft', 'effort: thorough', 'pretrain: { objective: none }', '');
  fc.assert(
    fc.property(amounts, extra, ({ pairs, more }, keys) => {
      const [settings, larger] = [pairs, 1.1 * pairs].map((some) =>
        resolve(keys, { pairs: some, sentences: 2 * some + more }),
      );
      expect(resolve('', {}, stringify(settings))).toEqual(settings);
      expect(larger.finetune.steps / settings.finetune.steps).toBeLessThan(1.15);
      expect(Math.abs(larger.finetune.synthetic - settings.finetune.synthetic)).toBeLessThan(0.06);
    }),
    { seed: 1, numRuns: 100 },
  );
});
