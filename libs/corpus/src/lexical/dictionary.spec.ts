import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readDictionary } from './dictionary.ts';

const read = (text, options) => readDictionary(Readable.from([Buffer.from(text)]), 'words.txt', options);
const rows = async (text) => (await read(text)).map(({ source, target, weight }) => `${source}|${target}|${weight}`);

test.each([
  ['tabs', 'dog\tHund\ndog\tKöter\ncat\tKatze\n'],
  ['tabs with every cell quoted', '"dog"\t"Hund; Köter"\n\n"cat"\t"Katze"\n'],
  ['spaces', 'dog Hund\n\ndog  Köter \ncat Katze'],
  ['alternatives after a space', 'dog Hund; Köter\ncat Katze'],
  ['CSV with a header', '\ufeffSource,Target\r\ndog,"Hund; Köter"\r\ncat, Katze\r\n'],
  ['semicolons, a title and empty rows', 'My words;\n;\nEnglish;Deutsch\ndog;"Hund; Köter"\n;\nbird;\ncat;Katze'],
  ['language codes', 'en-US\tde_DE\ndog\tHund;Köter\ncat\tKatze'],
  ['other columns in another order', 'id,Translation,Word,note\n1,Hund; Köter,dog,pet\n2,Katze,cat,'],
  ['a title and no header', 'My words\ndog\tHund\tnoun\ndog\tKo\u0308ter\ncat\tKatze'],
])('%s give the same entries', async (_, text) => {
  expect(await rows(text)).toEqual(['dog|Hund|1', 'dog|Köter|1', 'cat|Katze|1']);
});

test.each(['dog\tHund\t0.75', 'dog Hund 0,75', 'dog;Hund;0,75', 'weight,src,tgt\n.75,dog,Hund'])(
  'a weight: %j',
  async (text) => {
    expect(await rows(text)).toEqual(['dog|Hund|0.75']);
  },
);

test.each([
  [['en', 'de'], 'Deutsch,French,English\nHund,chien,dog'],
  [['en-GB', 'de'], 'DE\ten_US\nHund\tdog'],
  [['en', 'gsw'], 'gsw;en\nHund;dog'],
  [['en', 'gsw'], 'German,English\nHund,dog'],
  [['pt-BR', 'pt-PT'], 'pt-PT,pt-BR\nHund,dog'],
  [['aa', 'bb'], 'English,German\ndog,Hund'],
])('the languages %j choose their columns in %j', async (languages, text) => {
  expect(await read(text, { languages })).toEqual([{ source: 'dog', target: 'Hund', weight: 1 }]);
});

test('phrases, punctuation and words that look like language codes are entries', async () => {
  expect(await rows('ice cream\tEis am Stiel\n"\t"\n;\t,\nit\tes')).toEqual([
    'ice cream|Eis am Stiel|1',
    '"|"|1',
    ';|,|1',
    'it|es|1',
  ]);
});

test.each([
  ['dog Hund\nice cream Eis', 'words.txt, line 2: more than two words'],
  ['dog\tHund\ncat\tKatze\n\nbird Vogel', 'words.txt, line 4: "bird Vogel" stands alone'],
  ['dog,Hund\ncat,"Katze\nbird,Vogel', 'words.txt, line 2: this is not valid CSV'],
  ['source,target,weight\ndog,Hund,high', 'words.txt, line 2: the weight "high" is not a number'],
  ['dog\tHund\t1e999', 'words.txt, line 1: the weight 1e999 is too large'],
  ['\n', 'words.txt has no entries'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('alternatives that multiply past the limit are refused before they are made', async () => {
  await expect(read(`${'a;'.repeat(50_000)}\t${'b;'.repeat(50_000)}`)).rejects.toThrow('limit of 2000000 entries');
});
