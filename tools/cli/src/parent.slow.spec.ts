// A model that began as a parent, and one that learned from related pairs, through every command.
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { decodeSafetensors } from '@macaronic/formats';
import { startServer } from '@macaronic/testing/server';
import { writeToyParent } from '@macaronic/testing/toy-parent';
import { createTranslatingProject, toyPairs, train } from '@macaronic/testing/toy-project';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';

const COMMIT = 'ab'.repeat(20);
const FINETUNE = 'finetune={ steps: 300, optimizer: muon, learningRate: 0.03, validateEvery: 300 }';
const project = createTranslatingProject();
const { path } = project;
const read = (...parts) => readFileSync(path(...parts), 'utf8');
const scoreOf = (out) => JSON.parse(read(out, 'results.json')).systems[0].valid.bleu.score;
const [pair] = toyPairs(1, 7);

// This answers as the hub does: a redirection that names the commit, and then each file under that commit.
const requests = [];
const hub = createServer((request, response) => {
  requests.push(request.url);
  const [, owner, name, , revision] = request.url.split('/');
  const file = path(`hub-${name}`, basename(request.url));
  if (owner !== 'toys' || !existsSync(path(`hub-${name}`))) response.writeHead(401).end();
  else if (revision === 'main') response.writeHead(307, { 'x-repo-commit': COMMIT, location: '/cache' }).end();
  else if (existsSync(file)) response.end(readFileSync(file));
  else response.writeHead(404).end();
});
let env;
const macaronic = (args, input) => project.macaronic(args, { env, input });
const run = (out, ...settings) =>
  macaronic(['run', 'recipe.yaml', '--out', out, ...settings.flatMap((setting) => ['--set', setting])]);

beforeAll(async () => {
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  env = { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`, MACARONIC_PARENTS: path('parents') };
  writeToyParent(path('hub-small'));
});
afterAll(() => {
  hub.close();
  project.remove();
});

describe('a parent from the hub', () => {
  const CSP = 'pretrain={ objective: csp, steps: 20, batchTokens: 256 }';
  let first;
  beforeAll(async () => (first = await run('out', 'parent=toys/small', FINETUNE, CSP)), 600_000);

  test('is trimmed, extended and fine-tuned, and its commit and licence are recorded', () => {
    expect(first).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/Of the parent's \d+ tokens, \d+ are kept, and [1-9]\d* are added/),
    });
    expect(scoreOf('out')).toBeGreaterThan(50);
    expect(read('out/model/tokenizer.json')).not.toContain('Ж');
    expect(parse(read('out/resolved-recipe.yaml')).parent).toMatchObject({ name: 'toys/small', revision: COMMIT });
    expect(read('out/model/README.md')).toMatch(
      /license: cc-by-4.0\nbase_model: toys\/small\n.*Its parent, toys\/small, has the licence cc-by-4.0/s,
    );
  });

  test('its resolved recipe finds every result again, and asks the hub nothing', async () => {
    writeFileSync(path('resolved.yaml'), read('out/resolved-recipe.yaml'));
    requests.length = 0;
    const { status, stderr } = await macaronic(['run', 'resolved.yaml', '--out', 'again']);
    expect([status, requests]).toEqual([0, []]);
    expect(stderr).toContain('fine-tune (remembered)');
  });

  test('it keeps spans, numbers and terms, on either engine', async () => {
    writeFileSync(path('terms.tsv'), `${pair.aa.split(' ')[1]}\tsssss\n`);
    const translate = (...options) =>
      macaronic(
        ['translate', 'out', '--glossary', 'terms.tsv', '--precision', 'float32', ...options],
        `${pair.aa} %s 42 😀\n`,
      );
    const { stdout } = await translate();
    for (const kept of ['sssss', '%s', '42', '😀']) expect(stdout).toContain(kept);
    expect((await translate('--engine', 'xla')).stdout).toBe(stdout);
  }, 600_000);

  test('it is updated, and the new model still names its parent', async () => {
    const corrected = pair.bb.split(' ').slice(1).join(' ');
    writeFileSync(path('fixes.tsv'), `aa\tbb\n${pair.aa}\t${corrected}\n`);
    expect(await macaronic(['update', 'out', 'fixes.tsv', '--out', 'fixed'])).toMatchObject({ status: 0 });
    expect((await macaronic(['translate', 'fixed'], pair.aa)).stdout).toBe(`${corrected}\n`);
    expect(read('fixed/model/README.md')).toContain('base_model: toys/small');
  }, 600_000);

  test('it can be fine-tuned again', async () => {
    expect(await run('further', 'finetune={ from: out/model, steps: 2, learningRate: 0.0001 }')).toMatchObject({
      status: 0,
    });
    expect(scoreOf('further')).toBeGreaterThan(50);
    expect(read('further/model/README.md')).toContain('base_model: toys/small');
  });
});

test('a frozen part keeps its weights', async () => {
  await train(project, 'frozen', ['parent={ name: hub-small, freeze: [encoder] }', 'finetune.steps=3']);
  const { tensors: ours } = decodeSafetensors(
    { kind: 'weights', version: 1 },
    readFileSync(path('frozen/model/model.safetensors')),
  );
  const { tensors: theirs } = decodeSafetensors(
    { kind: 'toy', version: 1 },
    readFileSync(path('hub-small/model.safetensors')),
  );
  expect(ours.get('encoder.layers.0.fc1.weight')).toEqual(
    theirs.get('encoder.block.0.layer.1.DenseReluDense.wi.weight'),
  );
  expect(ours.get('decoder.layers.0.fc1.weight')).not.toEqual(
    theirs.get('decoder.block.0.layer.2.DenseReluDense.wi.weight'),
  );
});

test.each([
  [
    'huge',
    { d_model: 8192, d_ff: 65_536, num_layers: 48 },
    /The parent toys\/huge has [\d,]+ million weights .* needs about [\d,]+ GB, and this machine has/,
  ],
  ['other', { model_type: 'gpt2' }, /toys\/other is of the type "gpt2". A parent is a Marian/],
  ['absent', undefined, /toys\/absent is not a folder, and the hub refuses it \(HTTP status 401\)/],
])('the parent "%s" is refused before its weights are downloaded', async (name, changes, message) => {
  if (changes) writeToyParent(path(`hub-${name}`), changes);
  expect(await run('refused', `parent=toys/${name}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(requests.filter((url) => url.includes(name) && url.endsWith('.safetensors'))).toEqual([]);
});

describe('related pairs', () => {
  // The related language is the source with two of its letters changed.
  const related = (line) => line.replaceAll('a', 'u').replaceAll('e', 'é');
  const write = (name, pairs) => writeFileSync(path(name), pairs.map((sides) => `${sides.join('\t')}\n`).join(''));
  const FEW = 'data.parallel=few.tsv';
  beforeAll(() => {
    write('few.tsv', [['aa', 'bb'], ...toyPairs(12, 8).map(({ aa, bb }) => [aa, bb])]);
    write('related.tsv', [
      ['cc', 'bb'],
      ...[...toyPairs(1000, 9), ...toyPairs(30, 2)].map(({ aa, bb }) => [related(aa), bb]),
    ]);
  });

  test('they teach what a few pairs cannot, and do not leak the validation set', async () => {
    const common = [FEW, FINETUNE, 'data.monolingual={ aa: mono.aa }', 'directions=forward'];
    await train(project, 'alone', common);
    const { stderr } = await run(
      'helped',
      ...common,
      'data.related=[{ languages: [cc, bb], parallel: related.tsv, share: 0.8 }]',
    );
    expect(stderr).toMatch(/For cc and bb: Cleaning parallel, in test: dropped \d\d+/);
    expect(scoreOf('helped')).toBeGreaterThan(scoreOf('alone') + 30);
    expect(read('helped/model/README.md')).toMatch(/It also learned from cc and bb, with [\d,]+ pairs/);
    expect(await macaronic(['translate', 'helped', '--from', 'cc'], '')).toMatchObject({ status: 2 });
  }, 600_000);

  test('a set that is served makes one model of three languages', async () => {
    const set = 'data.related=[{ languages: [cc, bb], parallel: related.tsv, serve: true, share: 0.6 }]';
    await train(project, 'three', [FINETUNE, 'finetune.steps=600', set]);
    expect((await macaronic(['translate', 'three', '--from', 'cc'], related(pair.aa))).stdout).toBe(`${pair.bb}\n`);
    const server = await startServer(project, ['three']);
    try {
      const translate = async (from, to, text) => (await server.post({ texts: [text], from, to })).translations[0].text;
      expect(await translate('aa', 'bb', pair.aa)).toBe(pair.bb);
      expect(await translate('bb', 'cc', pair.bb)).toBe(related(pair.aa));
      expect(await server.post({ texts: [pair.aa], to: 'bb' })).toMatchObject({ status: 400 });
    } finally {
      await server.stop();
    }
  }, 600_000);
});
