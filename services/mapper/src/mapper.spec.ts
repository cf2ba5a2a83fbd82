import { create, getOption } from '@bufbuild/protobuf';
import {
  InduceLexiconRequestSchema,
  job,
  MapperService,
  MappingMode,
  MapSpacesRequestSchema,
  Weighting,
} from '@macaronic/contracts';
import { lexiconToTsv, putVectors, readLexicon } from '@macaronic/formats';
import { createTestContext } from '@macaronic/jobs/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { induceLexicon } from './induce-lexicon.ts';
import { mapSpaces } from './map-spaces.ts';
import { randomVectors, translated } from './spaces.fixture.ts';

const context = await createTestContext();
const { store } = context;
afterAll(() => context[Symbol.asyncDispose]());

const english = randomVectors('en', 300, 16, 1);
const toGerman = (token) => token.replace('en', 'de');

async function stored(source, target) {
  return { sourceVectors: await putVectors(store, source), targetVectors: await putVectors(store, target) };
}

async function map(source, target, mode, dictionaryText) {
  const dictionary = dictionaryText && {
    file: { name: 'seed.csv', content: await store.put(Buffer.from(dictionaryText)) },
  };
  return mapSpaces(
    create(MapSpacesRequestSchema, { ...(await stored(source, target)), mode, dictionary, seed: 1 }),
    context,
  );
}

async function lexicons({ sourceVectors, targetVectors }, top = 3, weighting = Weighting.SOFTMAX) {
  const request = create(InduceLexiconRequestSchema, { sourceVectors, targetVectors, top, weighting });
  const { forward, backward } = await induceLexicon(request, context);
  return Promise.all([forward, backward].map((artifact) => readLexicon(store, artifact)));
}

async function expectTranslations(mapped) {
  expect(mapped.health).toMatchObject({ healthy: true, summary: expect.stringContaining('is healthy') });
  for (const lexicon of await lexicons(mapped)) {
    const right = [...lexicon].filter(([source, [{ target }]]) => source.slice(2) === target.slice(2));
    expect(right.length / lexicon.size).toBeGreaterThan(0.95);
  }
}

describe('a turned copy of a space is mapped back', () => {
  test('with no seed at all', async () => {
    await expectTranslations(await map(english, translated(english, toGerman), MappingMode.UNSUPERVISED));
  });

  test('from identical strings', async () => {
    const german = translated(english, (token, row) => (row % 8 === 0 ? token : toGerman(token)));
    await expectTranslations(await map(english, german, MappingMode.IDENTICAL));
  });

  test('from a dictionary in any letter case, whose coverage is reported, among sub-words too', async () => {
    const rows = english.tokens.slice(0, 40).map((token) => `${token},${toGerman(token)}`.toUpperCase());
    const subwords = { ...english, tokens: english.tokens.map((token) => token.replace('en', ' e')) };
    const dictionary = ['English,German', ...rows, 'absent,de1'].join('\n').replaceAll('EN', 'E');
    const mapped = await map(subwords, translated(english, toGerman), MappingMode.SEEDED, dictionary);
    expect(mapped.health.summary).toContain('40 entries of seed.csv that both vocabularies cover, out of 41');
    await expectTranslations(mapped);
  });

  test.each([16, 128])('with only 50 words, of %i dimensions', async (dimensions) => {
    const few = randomVectors('en', 50, dimensions, 2);
    await expectTranslations(await map(few, translated(few, toGerman, 0.01), MappingMode.UNSUPERVISED));
  });
});

describe('the verdict', () => {
  test.each([
    ['UNSUPERVISED', 300, 16],
    ['IDENTICAL', 300, 16],
    ['UNSUPERVISED', 50, 128],
    ['IDENTICAL', 50, 8],
  ])(
    'fails unrelated spaces, with evidence and advice: %s, %i words, %i dimensions',
    async (mode, rows, dimensions) => {
      const [source, target] = [3, 4].map((seed) => randomVectors('w', rows, dimensions, seed));
      const { health } = await map(source, target, MappingMode[mode]);
      expect(health.healthy).toBe(false);
      expect(health.summary).toMatch(/^The mapping failed: .* agree on at most \d+% .* more text/);
    },
  );

  test('says that scripts which share nothing give no seed', async () => {
    const mapped = await map(english, translated(english, toGerman), MappingMode.IDENTICAL);
    expect(mapped).toEqual({ health: { healthy: false, summary: expect.stringContaining('there is no seed') } });
  });
});

test('spaces of different sizes are refused', async () => {
  const mapping = map(english, randomVectors('de', 50, 8, 1), MappingMode.UNSUPERVISED);
  await expect(mapping).rejects.toThrow('have 16 dimensions and the target vectors 8');
});

describe('the lexicon', () => {
  const onCircle = (degrees) => ({
    tokens: degrees.map(String),
    dimensions: 2,
    values: Float32Array.from(degrees.flatMap((angle) => [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180)))),
  });
  const entry = (target, probability) => ({ target, probability: expect.closeTo(probability, 4) });

  test('divides cosines by their sum, and shrinks top to the vocabulary', async () => {
    const [forward] = await lexicons(await stored(onCircle([0, 90]), onCircle([180, 60, 0])), 9, Weighting.COSINE);
    expect(forward.get('0')).toEqual([entry('0', 2 / 3), entry('60', 1 / 3), entry('180', 0)]);
  });

  test('takes a softmax of CSLS, so that a hub loses to a slightly farther word', async () => {
    const [forward] = await lexicons(await stored(onCircle([0, 40]), onCircle([20, -22])), 2);
    const cos = (angle) => Math.cos((angle * Math.PI) / 180);
    const [hub, other] = [2 * cos(20) - cos(20), 2 * cos(22) - (cos(22) + cos(62)) / 2];
    const share = 1 / (1 + Math.exp((hub - other) / 0.05));
    expect(forward.get('0')).toEqual([entry('-22', share), entry('20', 1 - share)]);
  });
});

test('golden output: a change of it needs new versions of the jobs', async () => {
  const mapped = await map(
    english,
    translated(english, (token) => token),
    MappingMode.IDENTICAL,
  );
  const [forward] = await lexicons(mapped, 2, Weighting.COSINE);
  const rows = lexiconToTsv(forward, 'word')
    .split('\n', 4)
    .map((row) => row.slice(0, -3));
  const { method: jobs } = MapperService;
  const versions = [jobs.mapSpaces, jobs.induceLexicon].map((method) => getOption(method, job).version);
  expect([versions, mapped.health.summary, rows]).toMatchInlineSnapshot(`
    [
      [
        1,
        1,
      ],
      "The mapping is healthy: the best of 2 starts and an independent one agree on 100% of the 300 most frequent tokens (25% is needed), with a mean cosine of 1.00. The seed was 300 strings that occur in both languages.",
      [
        "en0	en0	0.582",
        "en0	en59	0.417",
        "en1	en1	0.534",
        "en1	en9	0.465",
      ],
    ]
  `);
});
