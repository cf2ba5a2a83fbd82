import { create } from '@bufbuild/protobuf';
import { MapperService, MatchLexiconRequestSchema } from '@macaronic/contracts';
import { putManifest, putTokenShard, putVectors, readLexicon } from '@macaronic/formats';
import { jobVersion } from '@macaronic/jobs';
import { createTestContext } from '@macaronic/jobs/testing';
import { Random } from '@macaronic/random';
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { expect, test } from 'vitest';
import { matchLexicon } from './match-lexicon.ts';
import { transport } from './transport.ts';

const WORDS = 40;
/** The first words all get one vector, as colours nearly do. */
const ALIKE = 6;

test('words that the vectors cannot tell apart are told apart by their neighbours', async () => {
  await using context = await createTestContext();
  const { store } = context;
  const words = ['abcdefg', 'абвгдеж'].map((letters) =>
    Array.from({ length: WORDS }, (_, word) => letters[Math.floor(word / 7)] + letters[word % 7]),
  );
  // Two unrelated texts, in which every word has the same few successors.
  const texts = words.map((own, language) => {
    const random = new Random(language + 1);
    return Array.from({ length: 3000 }, () => {
      let word = random.below(WORDS);
      return Array.from({ length: 3 }, () => own[(word = (7 * word + 3 + random.below(2)) % WORDS)]).join(' ');
    });
  });
  const json = await learnTokenizer(texts, { size: 500, lowercase: false });
  const [tokenizer, artifact] = [Tokenizer.fromJson(json), await store.put(Buffer.from(json))];
  const [sourceText, targetText] = await Promise.all(
    texts.map(async (lines) =>
      putManifest(
        store,
        [
          await putTokenShard(
            store,
            lines.map((line) => tokenizer.encode(line)),
            artifact,
          ),
        ],
        artifact,
      ),
    ),
  );
  const values = new Float32Array(WORDS * WORDS);
  for (let word = 0; word < WORDS; word++) values[word * WORDS + (word < ALIKE ? 0 : word)] = 1;
  const [sourceVectors, targetVectors] = await Promise.all(
    words.map((own) => putVectors(store, { tokens: own.map((word) => ` ${word}`), dimensions: WORDS, values })),
  );

  const request = create(MatchLexiconRequestSchema, { sourceVectors, targetVectors, sourceText, targetText, top: 2 });
  const { forward, backward } = await matchLexicon(request, context);
  expect(jobVersion(MapperService.method.matchLexicon)).toBe(1);
  for (const [from, lexicon] of [forward, backward].entries()) {
    const best = [...(await readLexicon(store, lexicon)).values()].map(([first]) => first);
    expect(best.map(({ target }) => target.trim())).toEqual(words[1 - from]);
    expect(Math.min(...best.map(({ probability }) => probability))).toBeGreaterThan(0.9);
  }
});

test('of two equally good translations, the more frequent gets more of the mass', () => {
  const links = { source: Int32Array.of(0, 0), target: Int32Array.of(0, 1) };
  const [common, rare] = transport(links, Float64Array.of(0.3, 0.3), {
    source: Float64Array.of(1),
    target: Float64Array.of(0.8, 0.2),
  });
  expect(common / rare).toBeCloseTo(4 ** 0.9);
});
