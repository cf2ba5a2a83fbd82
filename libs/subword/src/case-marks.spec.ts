import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CAPITALISED, casePieces, IN_CAPITALS } from './case-marks.ts';
import { learnTokenizer } from './learn.ts';
import { Tokenizer } from './tokenizer.ts';

describe('case marks', async () => {
  const preparation = ['en', 'tr'].map((language) => ({ language, replacements: [] }));
  const samples = [['The house is my House.', 'An iPhone'], ['İşçi ışık ister.']].map((lines) =>
    Array(10).fill(lines).flat(),
  );
  const options = { textVersion: 2 };
  const json = await learnTokenizer(samples, { size: 500, lowercase: false, caseMarks: true, preparation, ...options });
  const tokenizer = Tokenizer.fromJson(json, preparation, options);
  const tokensOf = (language, text) => tokenizer.encodeAs(language, text).map((id) => tokenizer.token(id));
  const roundTrip = (language, text) => tokenizer.decodeAs(language, tokenizer.encodeAs(language, text));

  it('let a word share its token in every case', () => {
    expect(tokensOf('en', 'house House HOUSE')).toEqual([' house', ' house', CAPITALISED, ' house', IN_CAPITALS]);
  });

  it('leave a word of mixed case as it is', () => {
    expect(tokensOf('en', 'an iPhone').join('')).toBe(' an iPhone');
  });

  it("follow a language's own rules", () => {
    expect(tokensOf('tr', 'İşçi IŞIK ister')).toEqual([' işçi', CAPITALISED, ' ışık', IN_CAPITALS, ' ister']);
    expect(roundTrip('tr', 'İşçi IŞIK ister')).toBe('İşçi IŞIK ister');
  });

  it('give any text its capitals back', () => {
    const word = fc.string({ unit: fc.constantFrom(..."aAhHßÄéİıI1-'.("), minLength: 1, maxLength: 6 });
    const line = fc.array(word, { maxLength: 5 }).map((words) => ['house', ...words].join(' '));
    fc.assert(
      fc.property(fc.constantFrom('en', 'tr'), line, (language, text) => {
        expect(roundTrip(language, text)).toBe(text);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('give words with their capitals, each with its mark among its tokens', () => {
    expect(tokenizer.words(tokenizer.encodeAs('en', 'House is'))).toEqual([
      { text: 'House', start: 0, end: 2 },
      { text: 'is', start: 2, end: 3 },
    ]);
  });

  it('are applied across the pieces of a word, and dropped where no word comes before', () => {
    expect(casePieces([CAPITALISED, ' ho', 'use', IN_CAPITALS, ' is'], 'en')).toEqual(['', ' HO', 'USE', '', ' is']);
  });
});
