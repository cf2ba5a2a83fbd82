// What users stored with a release must open in every later one. See compatibility/README.md.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createToyProject } from '@macaronic/testing/toy-project';
import { extract } from 'tar';
import { globSync } from 'tinyglobby';
import { afterAll, expect, test } from 'vitest';

const { macaronic, path, remove } = createToyProject();
afterAll(remove);
for (const version of ['1', '2', '2-notes', '2-parent', '3'])
  extract({ file: `compatibility/format-${version}.tar.gz`, cwd: path(), sync: true });

const objectsOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('a model folder of format 1 translates as it did', async () => {
  const { stdout } = await macaronic(['translate', 'model', 'test.aa', '--beam', '2', '--precision', 'float32']);
  expect(stdout).toBe(readFileSync(path('translated.bb'), 'utf8'));
});

test.each([
  ['aa', 'th'],
  ['th', 'aa'],
])('a model folder of format 2 translates %s into %s as it did, or else as the reference does', async (from, to) => {
  const options = ['--to', to, '--beam', '2', '--precision', 'float32'];
  const { stdout } = await macaronic(['translate', 'format-2/model', `format-2/test.${from}`, ...options]);
  const linesOf = (file) => readFileSync(path(`format-2/${file}.${to}`), 'utf8').split('\n');
  const [stored, references] = ['translated', 'test'].map(linesOf);
  const lines = stdout.split('\n');
  expect(lines).toHaveLength(stored.length);
  expect(lines.filter((line, at) => line !== stored[at] && line !== references[at])).toEqual([]);
});

test('a model that began as a parent translates as it did', async () => {
  const options = ['--beam', '2', '--precision', 'float32'];
  const { stdout } = await macaronic(['translate', 'format-2-parent/model', 'format-2-parent/test.aa', ...options]);
  expect(stdout).toBe(readFileSync(path('format-2-parent/translated.bb'), 'utf8'));
});

test('a model with notes, a memory and kept text gives the confidence that it did, and can be updated', async () => {
  const options = ['--json', '--beam', '1', '--precision', 'float32'];
  const { stdout } = await macaronic(['translate', 'format-2-notes/model', 'format-2-notes/test.aa', ...options]);
  const stored = objectsOf(readFileSync(path('format-2-notes/translated.jsonl'), 'utf8'));
  // The checks may change, and a flag counts towards the confidence.
  const isFlagged = ({ flags }) => flags.length > 0;
  expect(stored.filter(isFlagged).length).toBeLessThan(stored.length / 2);
  expect(objectsOf(stdout)).toEqual(
    stored.map((line) =>
      isFlagged(line)
        ? expect.objectContaining({ text: line.text })
        : expect.objectContaining({ ...line, confidence: expect.closeTo(line.confidence, 3) }),
    ),
  );
  writeFileSync(path('fixed.tsv'), 'aa\tbb\naab aac\toop\n');
  const updated = await macaronic(['update', 'format-2-notes', 'fixed.tsv', '--out', 'updated', '--steps', '2']);
  expect(updated).toMatchObject({ status: 0, stdout: expect.stringMatching(/^valid +bb/m) });
});

test('a model of format 3 translates as it did, with its shortlist too, and can be updated', async () => {
  const translate = async (...options) =>
    objectsOf((await macaronic(['translate', 'format-3/model', 'format-3/test.aa', '--json', ...options])).stdout);
  const stored = objectsOf(readFileSync(path('format-3/translated.jsonl'), 'utf8'));
  expect(await translate('--precision', 'float32')).toEqual(
    stored.map((line) => ({ ...line, confidence: expect.closeTo(line.confidence, 3) })),
  );
  expect((await translate()).filter(({ text }, at) => text !== stored[at].text).length).toBeLessThan(2);
  writeFileSync(path('fixed.tsv'), 'aa\tbb\naab aac\toop\n');
  expect(await macaronic(['update', 'format-3', 'fixed.tsv', '--out', 'updated-3', '--steps', '2'])).toMatchObject({
    status: 0,
  });
});

test('a store of format 1 keeps what its run made through gc, and its recipe still runs there', async () => {
  const artifacts = () => readdirSync(path('home/artifacts'), { recursive: true }).sort();
  const records = globSync('{results,checkpoints}/**', { cwd: path('home'), absolute: true })
    .map((file) => readFileSync(file, 'latin1'))
    .join();
  const made = artifacts().filter((digest) => records.includes(digest));
  expect(made.length).toBeGreaterThan(20);
  expect(await macaronic(['gc', '--keep-days', '9999'])).toMatchObject({ status: 0 });
  expect(artifacts()).toEqual(expect.arrayContaining(made));
  const { status, stderr } = await macaronic(['run', 'recipe.yaml', '--out', 'out']);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(readFileSync(path('out/results.json'), 'utf8')).systems[0].test.bleu.score).toBeGreaterThan(70);
});

test('a model folder or a store of a later format is refused', async () => {
  cpSync(path('model'), path('later'), { recursive: true });
  const config = JSON.parse(readFileSync(path('model/config.json'), 'utf8'));
  writeFileSync(path('later/config.json'), JSON.stringify({ ...config, version: 4 }));
  writeFileSync(path('later/format-version'), '2\n');
  const refusal = (message) => ({ status: 2, stderr: expect.stringMatching(message) });
  expect(await macaronic(['translate', 'later', 'test.aa'])).toMatchObject(
    refusal(/format version 4, .* up to 3\. Upgrade it/),
  );
  expect(await macaronic(['run', 'recipe.yaml'], { env: { MACARONIC_HOME: path('later') } })).toMatchObject(
    refusal(/format version 2, .* up to 1\. Upgrade it/),
  );
});
