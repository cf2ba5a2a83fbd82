import { describe, expect, it } from 'vitest';
import { expectNoCrash, expectRoundTrip, readPairs, refusal } from '../pairs.fixture.ts';

const NESTED = '{"id": 7, "translation": {"fr": "Oui", "deu": "Ja", "eng": "Yes"}}';

describe('JSON Lines', () => {
  it.each([
    '{"en": "Yes", "de": "Ja"}',
    '\ufeff\r\n{"DE": "J\\u0061", "source": "web", "en-US": "Yes", "__proto__": "x"}\r\n\r\n',
    '{"source": "Yes", "translation": "Ja"}',
    NESTED,
  ])('reads %j', async (content) => {
    expect(await readPairs('a.jsonl', content)).toEqual([['Yes', 'Ja']]);
  });

  it('counts a line that lacks a language, and keeps a blank one', async () => {
    expect(await readPairs('a.json', '{"en": "a", "de": null}\n{"en": 1, "de": ""}')).toEqual([
      ['a', '', 'untranslated'],
      ['1', ''],
    ]);
  });

  it.each(
    [
      [`${NESTED}\n{"en": "a",`, /line 2: .*not valid JSON/],
      ['["Yes", "Ja"]', /line 1: .*not a JSON object.*one object a line/],
      [`[${NESTED}, 2]`, /item 2 is not a JSON object/],
      [`[${NESTED}`, /this file is not valid JSON/],
      ['['.repeat(400_000) + ']'.repeat(400_000), /not a JSON object/],
      ['{"en": "\\ud83d", "de": "x"}', /line 1: .*half of a character/],
      ['{"en": "Yes", "fr": "Oui"}', /no entry in both en and de: it names "en", "fr"/],
    ].map(([content, message]) => ({ content, message })),
  )('refuses a bad file (%#)', async ({ content, message }) => {
    await expect(readPairs('a.jsonl', content)).rejects.toMatchObject(refusal(message));
  });

  it.each(['[\n{"en": "Yes", "de": "Ja"}\n]', '```json\n[{"de": "Ja", "en": "Yes"}]\n```\n'])(
    'reads a list (%#)',
    async (content) => {
      expect(await readPairs('a.json', content)).toEqual([['Yes', 'Ja']]);
    },
  );

  it('takes the languages of each record from its own fields', async () => {
    const record = '{"src_lang": "de", "tgt_lang": "en", "src": "Ja", "tgt": "Yes"}';
    expect(await readPairs('a.jsonl', record)).toEqual([['Yes', 'Ja']]);
  });

  it('gives back any pairs', async () => {
    const write = (pairs) => pairs.map(([en, de]) => JSON.stringify({ translation: { de, en } })).join('\n');
    await expectRoundTrip('a.jsonl', write);
  });

  it('never crashes on a damaged file', () => expectNoCrash(NESTED, (content) => readPairs('a.jsonl', content)));
});
