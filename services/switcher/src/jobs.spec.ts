import { create } from '@bufbuild/protobuf';
import { MaterialSchema, Objective, SwitcherService } from '@macaronic/contracts';
import { putLexicon, putManifest, putTokenShard, readExampleShard, readManifest } from '@macaronic/formats';
import { jobVersion } from '@macaronic/jobs';
import { createTestContext } from '@macaronic/jobs/testing';
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { afterAll, expect, test } from 'vitest';
import { makePretrainingShard, preview } from './pretraining.ts';
import { makeTranslationExamples } from './translation.ts';

const context = await createTestContext();
afterAll(() => context[Symbol.asyncDispose]());
const { store } = context;
const jobs = SwitcherService.method;

const ENGLISH = ['a dog runs', 'a cat runs', 'a dog sits', 'a cat sits'];
const GERMAN = ['ein Hund rennt', 'eine Katze rennt', 'ein Hund sitzt', 'eine Katze sitzt und sitzt und sitzt'];
const json = await learnTokenizer(
  [ENGLISH, GERMAN].map((lines) => [...lines, ...lines]),
  { size: 400, lowercase: false },
);
const tokenizer = Tokenizer.fromJson(json);
const vocabulary = { tokenizer: await store.put(Buffer.from(json)), size: tokenizer.size };
const spell = (ids) => tokenizer.decode(ids);

async function encode(lines) {
  const shards = [lines.slice(0, 3), lines.slice(3)].map((part) =>
    putTokenShard(
      store,
      part.map((line) => tokenizer.encode(line)),
      vocabulary.tokenizer,
    ),
  );
  return putManifest(store, await Promise.all(shards), vocabulary.tokenizer);
}
const [english, german] = await Promise.all([ENGLISH, GERMAN].map(encode));
const lexiconOf = (...pairs) =>
  putLexicon(store, new Map(pairs.map(([source, target]) => [source, [{ target, probability: 1 }]])));
const languages = [
  { text: english, lexicon: await lexiconOf([' dog', ' Hund'], [' runs', ' rennt']) },
  { text: german, lexicon: await lexiconOf([' Hund', ' dog'], [' Katze', ' cat']) },
];
const materialOf = (objective, maxTokens = 20) =>
  create(MaterialSchema, { objective, vocabulary, languages, maxTokens, seed: 1 });

test('consecutive shards walk through the text, and start over at its end', async () => {
  const targets = [];
  for (const index of [0, 1, 2]) {
    const { entry } = await makePretrainingShard(
      { material: materialOf(Objective.CSP_SENTENCE), index, tokens: 24 },
      context,
    );
    const examples = await readExampleShard(store, entry);
    targets.push(
      ...examples.filter(({ decoder }) => decoder.language === 0).map(({ decoder }) => spell(decoder.targets)),
    );
  }
  expect(targets).toEqual([...ENGLISH, ...ENGLISH, ENGLISH[0]]);
});

test('pre-training examples are those of this version, and long sentences are counted out', async () => {
  const golden = { versions: [jobs.makePretrainingShard, jobs.preview].map(jobVersion), examples: [] };
  for (const objective of [Objective.CSP_SPAN, Objective.CSP_SENTENCE]) {
    const { entry, tooLong } = await makePretrainingShard(
      { material: materialOf(objective, 7), index: 0, tokens: 0 },
      context,
    );
    expect([entry.rows, tooLong]).toEqual([7, 1]);
    golden.examples.push(
      ...(await readExampleShard(store, entry)).map(
        ({ encoder, decoder }) => `${encoder.ids} → ${spell(decoder.targets)}`,
      ),
    );
  }
  const { examples } = await preview({ material: materialOf(Objective.CSP_SPAN), examples: 2 }, context);
  golden.examples.push(
    ...examples.map(({ input }) => input.map(({ text, switched }) => (switched ? `[${text}]` : text)).join('')),
  );
  expect(golden).toMatchInlineSnapshot(`
    {
      "examples": [
        "281,306,302,2 → dog runs",
        "281,308,303,2 → a cat",
        "281,306,301,2 → dog sits",
        "281,308,301,2 → cat sits",
        "287,305,302,2 → ein Hund",
        "304,308,302,2 → Katze rennt",
        "287,305,286,2 → Hund sitzt",
        "281,305,303,2 → a dog runs",
        "281,308,303,2 → a cat runs",
        "281,305,301,2 → a dog sits",
        "281,308,301,2 → a cat sits",
        "306,287,302,2 → ein Hund rennt",
        "304,302,309,2 → eine Katze rennt",
        "287,305,263,2 → ein Hund sitzt",
        " a[ Hund][ rennt]",
        " a[ Hund] sits",
      ],
      "versions": [
        1,
        1,
      ],
    }
  `);
});

test('pairs become examples in both directions, and a long pair is left out whole', async () => {
  const request = { vocabulary, pairs: { source: english, target: german }, bothDirections: true, maxTokens: 7 };
  const { examples, tooLong } = await makeTranslationExamples(request, context);
  const [entry] = (await readManifest(store, examples)).entries;
  const spelled = (await readExampleShard(store, entry)).map(({ encoder, decoder }) => [
    spell(encoder.ids),
    spell(decoder.targets),
    decoder.language,
  ]);
  expect([jobVersion(jobs.makeTranslationExamples), examples.rows, tooLong]).toEqual([1, 6, 1]);
  expect(spelled.slice(0, 2)).toEqual([
    [ENGLISH[0], GERMAN[0], 1],
    [GERMAN[0], ENGLISH[0], 0],
  ]);
});
