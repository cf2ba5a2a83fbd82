import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create } from '@bufbuild/protobuf';
import { FolderStore } from '@macaronic/artifacts';
import { ModelSchema, NormLayout } from '@macaronic/contracts';
import { decodeSafetensors, encodeModelConfig } from '@macaronic/formats';
import { condaInstall } from '@macaronic/setup';
import { learnTokenizer, SPECIAL, Tokenizer } from '@macaronic/subword';
import { createNetwork, putWeights } from '@macaronic/transformer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { toyPairs } from '../cli.fixture.ts';
import { createTranslatingProject, train } from '../online/toy-model.fixture.ts';

const project = createTranslatingProject();
const { macaronic, path } = project;
afterAll(project.remove);

describe('an untrained model, whose every tensor counts up from 0', () => {
  beforeAll(async () => {
    const store = new FolderStore(path('store'));
    const tokenizer = await learnTokenizer([Array(20).fill('la %s da')], { size: 300, lowercase: false });
    const model = create(ModelSchema, {
      architecture: { width: 2, feedForward: 2, heads: 1, encoderLayers: 1, decoderLayers: 1, positions: 2, norm: NormLayout.POST },
      vocabulary: { tokenizer: await store.put(Buffer.from(tokenizer)), size: Tokenizer.fromJson(tokenizer).size },
      languages: ['en', 'zh'],
      directions: [{ from: 'en', to: 'zh' }, { from: 'zh', to: 'en' }],
    });
    const counting = (shape) => Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => index);
    const tensors = createNetwork(model, 0).parameters.shapes.map(([name, shape]) => [name, { shape, values: counting(shape) }]);
    mkdirSync(path('model'));
    writeFileSync(path('model/model.safetensors'), await store.read(await putWeights(store, new Map(tensors), model)));
    writeFileSync(path('model/tokenizer.json'), tokenizer);
    writeFileSync(path('model/config.json'), encodeModelConfig(model));
  });

  test.each([
    ['zh', [0, 0, 2, 4, 4, 6], /writes Chinese with spaces/],
    ['en', [0, 0, 0, 2, 2, 4], /cannot cut Chinese/],
  ])("the export to %s has that language's vector in its positions, and says what it lacks", async (to, positions, warning) => {
    const { status, stderr } = await macaronic(['export', 'model', '--to', to, '--out', 'export']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(warning) });
    expect(stderr).toMatch(/cannot protect placeholders/);
    const { tensors } = decodeSafetensors({ kind: 'export', version: 1 }, readFileSync(path('export/model.safetensors')));
    expect([...tensors.get('model.decoder.embed_positions.weight').values]).toEqual([0, 0, ...positions]);
  });

  test('a model is never overwritten by its export', async () => {
    const contents = () => readdirSync(path('model')).map((name) => readFileSync(path('model', name)));
    const before = contents();
    expect(await macaronic(['export', 'model', '--out', './model/'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('would lose it'),
    });
    expect(contents()).toEqual(before);
  });
});

test.runIf(process.env.MACARONIC_SLOW_TESTS).each([
  ['pre', 'MBartForConditionalGeneration'],
  ['post', 'BartForConditionalGeneration'],
])("transformers gives a %s-norm model's greedy translations", { timeout: 900_000 }, async (norm, architecture) => {
  await train(project, norm, [`model.norm=${norm}`, 'replace={ aa: { x: a } }']);
  expect(await macaronic(['export', `${norm}/model`, '--out', `${norm}/export`])).toMatchObject({ status: 0, stderr: '' });
  const lines = toyPairs(200, 5).map(({ aa }) => aa.replace('a', 'x'));
  const { stdout } = await macaronic(['translate', `${norm}/model`, '--beam', '1', '--precision', 'float32'], { input: lines.join('\n') });
  const ours = stdout.trimEnd().split('\n');

  const python = join(await condaInstall(['transformers=5.17', 'pytorch-cpu=2.10']), 'bin/python');
  const script = fileURLToPath(new URL('run-transformers.py', import.meta.url));
  const theirs = JSON.parse(
    execFileSync(python, [script, path(norm, 'export'), '1'], {
      input: JSON.stringify([...lines, 'a </s> <pad> b']),
      env: { ...process.env, LD_PRELOAD: '', HF_HUB_OFFLINE: '1' },
      stdio: 'pipe',
    }),
  );
  expect(theirs).toMatchObject({ model: architecture, unmatchedWeights: [] });
  expect(new Set(ours).size).toBeGreaterThan(150);
  expect(ours.filter((line, index) => line === theirs.translations[index]).length).toBeGreaterThanOrEqual(198);
  expect(theirs.ids.at(-1).filter((id) => Object.values(SPECIAL).includes(id))).toEqual([SPECIAL.end]);
});
