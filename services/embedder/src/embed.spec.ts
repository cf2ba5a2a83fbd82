import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { create, getOption } from '@bufbuild/protobuf';
import { EmbedderService, EmbedRequestSchema, job } from '@macaronic/contracts';
import { putManifest, putTokenShard, readVectors } from '@macaronic/formats';
import { createTestContext } from '@macaronic/jobs/testing';
import { Random } from '@macaronic/random';
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { expect, test } from 'vitest';
import { embed } from './embed.ts';

const SETTINGS = { dimensions: 20, window: 3, negatives: 5, subsample: 0, minCount: 2, epochs: 3, seed: 1 };
const TOPICS = ['a', 'b', 'c', 'd'];

/** Each sentence keeps to one topic, whose words are its letter and a digit. */
function topicalText(sentences) {
  const random = new Random(1);
  return Array.from({ length: sentences }, () => {
    const topic = TOPICS[random.below(TOPICS.length)];
    return Array.from({ length: 6 }, () => `${topic}${random.below(8)}`).join(' ');
  }).join('\n');
}

async function embedText(text, settings = {}, threads = 1) {
  await using context = await createTestContext();
  const value = { name: 'text.txt', content: await context.store.put(Buffer.from(text)) };
  const request = { corpus: { case: 'words', value }, settings: { ...SETTINGS, ...settings }, threads };
  const result = await embed(create(EmbedRequestSchema, request), context);
  return await readVectors(context.store, result.vectors);
}

function nearestTokens({ tokens, dimensions, values }) {
  const rows = tokens.map((_, row) => values.subarray(row * dimensions, (row + 1) * dimensions));
  const cosine = (a, b) => a.reduce((sum, x, at) => sum + x * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);
  return rows.map((row) => {
    const cosines = rows.map((other) => (other === row ? -1 : cosine(row, other)));
    return tokens[cosines.indexOf(Math.max(...cosines))];
  });
}

test.each([
  { threads: 1, settings: {} },
  { threads: 2, settings: { dimensions: 70, negatives: 12, window: 1, subsample: 0.01 } },
])("a word's nearest neighbour is of its own topic: %j", async ({ threads, settings }) => {
  const vectors = await embedText(topicalText(6000), settings, threads);
  expect(vectors.tokens).toHaveLength(32);
  expect(nearestTokens(vectors).map((token) => token[0])).toEqual(vectors.tokens.map((token) => token[0]));
});

test('rows are in frequency order, without rare words, and only plain spaces split words', async () => {
  const { tokens } = await embedText('rare 10\u00a0km constructor\n\nconstructor\t10\u00a0km  constructor ');
  expect(tokens).toEqual(['constructor', '10\u00a0km']);
});

test('a file as Windows saves it, gzipped and with decomposed accents, gives the same vectors', async () => {
  const clean = 'café au lait\ncafé noir\nau lait noir\n';
  const saved = gzipSync(`\ufeff${clean.normalize('NFD').replaceAll('\n', '\r\n\r\n')}`);
  expect(await embedText(saved)).toEqual(await embedText(clean));
});

test('sub-word shards give vectors named by their tokens', async () => {
  await using context = await createTestContext();
  const lines = Array(50).fill('the cat saw the dog');
  const json = await learnTokenizer([lines], { size: 400, lowercase: false });
  const [tokenizer, artifact] = [Tokenizer.fromJson(json), await context.store.put(Buffer.from(json))];
  const entry = await putTokenShard(
    context.store,
    lines.map((line) => tokenizer.encode(line)),
    artifact,
  );
  const corpus = { case: 'encoded', value: await putManifest(context.store, [entry, entry], artifact) };
  // Only both shards together reach the minimum count.
  const result = await embed(create(EmbedRequestSchema, { corpus, settings: { ...SETTINGS, minCount: 100 } }), context);
  const [first, ...rest] = (await readVectors(context.store, result.vectors)).tokens;
  expect([first, rest.sort()]).toEqual([' the', [' cat', ' dog', ' saw']]);
});

test('too little text and impossible settings are refused', async () => {
  await expect(embedText('one one two')).rejects.toThrow('too short for word2vec');
  await expect(embedText('a a b b', { window: 0 })).rejects.toThrow('window must be from 1 to 100, not 0');
});

test('golden output: one thread repeats itself, and a change of it needs a new version of the job', async () => {
  const digest = async (seed) => {
    const { values } = await embedText(topicalText(200), { seed, subsample: 0.01 });
    return createHash('sha256').update(values).digest('hex').slice(0, 16);
  };
  expect([getOption(EmbedderService.method.embed, job).version, await digest(1)]).toMatchInlineSnapshot(`
    [
      1,
      "d295413215dbc606",
    ]
  `);
  expect(await digest(2)).not.toBe(await digest(1));
});
