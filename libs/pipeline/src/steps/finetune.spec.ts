import { BleuTokenizer } from '@macaronic/contracts';
import { expect, test } from 'vitest';
import { record, WITH_PAIRS, WITHOUT_PAIRS } from '../recording-host.fixture.ts';

const FROM_SCRATCH = `${WITH_PAIRS}pretrain: { objective: none }\n`;
const directionsOf = ({ request }) => request.model.directions.map(({ from, to }) => `${from}-${to}`).join(' ');

test('fine-tuning rehearses the examples that pre-training read', async () => {
  const { job } = await record(`${WITH_PAIRS}finetune: { rehearsal: 0.25 }`);
  expect(job('fine-tune').request.sources).toMatchObject([
    { examples: job('pair the training set').result.examples, share: 0.75 },
    { examples: job('pre-train').request.sources[0].examples, share: 0.25 },
  ]);
});

test('one-way models take turns in direction, and each back-translates for the next', async () => {
  const { job, named } = await record(
    `${FROM_SCRATCH}finetune: { mode: back-translation, rounds: 2, sentences: 15000 }`,
  );
  expect(named('Train').map((training) => [training.label, directionsOf(training)])).toEqual([
    ['train the back-translator of round 1', 'en-de'],
    ['train the back-translator of round 2', 'de-en'],
    ['train', 'en-de'],
  ]);
  const translated = job("translate round 2's de sample, part 2");
  expect(job("draw round 2's de sample").request.text).toEqual(job('read and clean').result.targetMonolingual);
  expect(translated.request).toMatchObject({ to: 'en', model: named('Train')[1].result.model });
  expect(job("encode round 2's de sample, part 2").request.texts).toEqual([
    translated.result.translations,
    translated.request.text,
  ]);
  expect(job("pair round 2's de sample").request.into).toEqual([1]);
  expect(job("pair round 1's en sample").request.into).toEqual([0]);
});

test('a back-translator is validated in its own direction, with the tokeniser of the language that it writes', async () => {
  const { job, named } = await record(
    'languages: [zh, en]\ndata: { parallel: p.tsv }\npretrain: { objective: none }\nfinetune: { mode: back-translation }',
  );
  const { source, target } = job('read and clean').result.valid;
  expect(named('Train').map(({ request }) => request.validation)).toMatchObject([
    { text: { source: target, target: source }, scoring: { tokenizer: BleuTokenizer.BLEU_TOKENIZER_ZH } },
    { text: { source, target }, scoring: { tokenizer: BleuTokenizer.BLEU_TOKENIZER_13A } },
  ]);
});

test('a model of both directions back-translates both languages for itself', async () => {
  const { named } = await record(`${FROM_SCRATCH}directions: both\nfinetune: { mode: back-translation }`);
  expect(named('Train').map(directionsOf)).toEqual(['en-de de-en', 'en-de de-en']);
  expect(named('SampleText').map(({ label }) => label)).toEqual([
    "draw round 1's de sample",
    "draw round 1's en sample",
  ]);
});

test('with no pairs, the model back-translates as it trains, and is validated by a round trip', async () => {
  const { job } = await record(`${WITHOUT_PAIRS}finetune: { denoising: 0.25, rehearsal: 0, translateEvery: 7 }`);
  expect(job('fine-tune').request).toMatchObject({
    sources: [
      { share: 0.75, backTranslated: true, fades: false },
      { share: 0.25, backTranslated: false, fades: true },
    ],
    validation: { roundTrip: true },
    translateEvery: 7,
  });
});
