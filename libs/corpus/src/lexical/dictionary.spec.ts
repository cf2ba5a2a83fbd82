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
  [['en', 'de'], 'DE\ten_US\nHund\tdog'],
  [['en', 'de'], 'deu,eng\nHund,dog'],
  [
    ['en', 'de'],
    'id,sourceLang,targetLang,pos,sourceString,targetString\n1,de,en,noun,Hund,dog\n2,en,fr,noun,cat,chat',
  ],
  [['en', 'gsw'], 'gsw;en\nHund;dog'],
  [['en', 'din'], 'English,POS,Dinka\ndog,n,Hund'],
  [['en', 'hch'], 'Huichol,English\nHund,dog'],
  [['pt-BR', 'pt-PT'], 'pt-PT,pt-BR\nHund,dog'],
])('the languages %j choose their columns in %j', async ([from, to], text) => {
  expect(await read(text, { languages: { from, to } })).toEqual([{ source: 'dog', target: 'Hund', weight: 1 }]);
});

test.each(['English,French\ndog,chien', 'English,POS,Tedesco\ndog,n,Hund', 'Term,POS,Meaning\ndog,n,Hund'])(
  'a header that is not understood is refused, until the columns are stated: %j',
  async (text) => {
    const languages = { from: 'en', to: 'de' };
    await expect(read(text, { languages })).rejects.toThrow(/line 1: this looks like a header.*`columns`/);
    const [headings, cells] = text.split('\n').map((line) => line.split(','));
    for (const columns of [
      [headings[0], headings.at(-1)],
      [1, cells.length],
    ]) {
      expect(await read(text, { languages, columns })).toEqual([{ source: 'dog', target: cells.at(-1), weight: 1 }]);
    }
  },
);

test.each([
  ['martif', 'termEntry', 'langSet', 'tig'],
  ['tbx', 'conceptEntry', 'langSec', 'termSec'],
])('TBX gives every term of a concept but the deprecated ones: <%s>', async (root, concept, language, group) => {
  const term = (text, status = 'preferredTerm') =>
    `<${group}><term>${text}</term><termNote>${status}</termNote></${group}>`;
  const tbx = `<${root}><${concept}><${language} xml:lang="de">${term('Hund')}${term('Töle', 'deprecatedTerm')}${term('Köter')}</${language}>
    <${language} xml:lang="en">${term('dog')}</${language}></${concept}></${root}>`;
  const entries = await readDictionary(Readable.from([Buffer.from(tbx)]), 'a.tbx', {
    languages: { from: 'en', to: 'de' },
  });
  expect(entries.map(({ source, target }) => `${source}|${target}`)).toEqual(['dog|Hund', 'dog|Köter']);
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
  ['dog,Hund\ncat,"Katze\nbird,Vogel', 'words.txt, line 2: a quotation mark is not closed'],
  ['source,target,weight\ndog,Hund,high', 'words.txt, line 2: the weight "high" is not a number'],
  ['dog\tHund\t1e999', 'words.txt, line 1: the weight 1e999 is too large'],
  ['\n', 'words.txt has no entries'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('alternatives that multiply past the limit are refused before they are made', async () => {
  await expect(read(`${'a;'.repeat(50_000)}\t${'b;'.repeat(50_000)}`)).rejects.toThrow('limit of 2000000 entries');
});
