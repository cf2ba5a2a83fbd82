import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { expectNoCrash, expectRoundTrip, readEndless, readPairs, refusal } from '../pairs.fixture.ts';

const PAIRS = [
  ['Yes, sir.', 'Ja, mein Herr.'],
  ['"Go"', 'Tür; "Los'],
];
const [FIRST, SECOND] = ['Yes, sir.\tJa, mein Herr.', '"Go"\tTür; "Los'];
const CSV = '"Yes, sir.","Ja, mein Herr."\n"""Go""","Tür; ""Los"\n';
const SEMICOLONS = 'Yes, sir.;Ja, mein Herr.\n"""Go""";"Tür; ""Los"\n';

describe('TSV and CSV', () => {
  it.each([
    ['plain.tsv', `${FIRST}\n${SECOND}\n`],
    ['tatoeba.txt.gz', gzipSync(`\ufeff${FIRST}\tCC-BY\r\n${SECOND}\tCC-BY`)],
    ['unicode.txt', Buffer.from(`\ufeffen\tde\r\n${FIRST}\r\n${SECOND}\r\n`, 'utf16le')],
    ['notes.tsv', `${FIRST}\n${SECOND}\ta note\n`],
    ['numbered.tsv', `1\t${FIRST}\n2\t${SECOND}\n`],
    ['title.tsv', `My pairs\nSaved\t2020\n\nEN\tde_DE\n\t\n${FIRST}\n\n${SECOND}\n`],
    ['joined.tsv', `en\tde\n${FIRST}\n\ufeffen\tde\n${SECOND}\n`],
    ['roles.tsv', `Source text\tTarget text\n${FIRST}\n${SECOND}\n`],
    ['provenance.tsv', `source\ttext_en\tGerman (DE)\nweb\t${FIRST}\nweb\t${SECOND}\n`],
    ['turned.tsv', 'Deutsch\tid\teng_Latn\nJa, mein Herr.\ta\tYes, sir.\nTür; "Los\tb\t"Go"\n'],
    ['half-named.tsv', 'Translation\tEnglish\nJa, mein Herr.\tYes, sir.\nTür; "Los\t"Go"\n'],
    ['quoted.tsv', `"en","de"\n${CSV}`.replaceAll('","', '"\t"')],
    ['verses.tsv', `GEN 1:1\t${FIRST}\n1 SA 1:2\t${SECOND}\n`],
    ['spreadsheet.tsv', 'Yes, sir.\tJa, mein Herr.\n"""Go"""\t"Tür; ""Los"\n'],
    ['pasted.csv', `\`\`\`csv\nen,de\n${CSV}\`\`\`\n`],
    ['plain.csv', CSV],
    ['header.csv', `A title, with a comma\n,\nen-US,de\n${CSV},\n`],
    ['spaced.csv', `en, de\n${CSV.replaceAll('","', '" , "')}`],
    ['semicolons.csv', SEMICOLONS],
    ['excel.csv', `sep=;\n${SEMICOLONS}`],
    ['semicolon-header.csv', `Export;\nEnglisch;Deutsch\n${SEMICOLONS}`],
  ])('reads %s', async (name, content) => {
    expect(await readPairs(name, content)).toEqual(PAIRS);
  });

  it('keeps a row with a missing side, for cleaning to count, and a quotation mark inside a cell', async () => {
    expect(await readPairs('a.csv', 'en,de\nalone\n,allein\n5" disk,"Zwei\nZeilen"')).toEqual([
      ['alone', ''],
      ['', 'allein'],
      ['5" disk', 'Zwei\nZeilen'],
    ]);
  });

  it('unquotes a cell that a spreadsheet broke over lines, but takes lone quotation marks for text', async () => {
    expect(await readPairs('a.tsv', 'en\tde\n"One\ntwo"\tEins')).toEqual([['One\ntwo', 'Eins']]);
    expect(await readPairs('a.tsv', '"Go,\tGeh,\nhe said."\tsagte er.')).toEqual([
      ['"Go,', 'Geh,'],
      ['he said."', 'sagte er.'],
    ]);
  });

  it("reads Markdown's tables", async () => {
    const pairs = await readPairs('a.txt', '```\n| de | en |\n|---|:--|\n| Ja | Yes |\n```');
    expect(pairs).toEqual([[' Yes ', ' Ja ']]);
  });

  it('turns a row round or skips it, by the languages that it names', async () => {
    const table = 'source,target,source_lang,target_lang\nYes,Ja,en,de\nNein,No,de,en\nYes,Oui,en,fr';
    expect(await readPairs('a.csv', table)).toEqual([
      ['Yes', 'Ja'],
      ['No', 'Nein'],
      ['Yes', '', 'untranslated'],
    ]);
  });

  it('reads the format and the columns that are stated', async () => {
    const table = 'Links;Mitte;Rechts\nJa;Oui;Yes';
    expect(await readPairs('a.dat', table, { format: 'csv', columns: ['rechts', 'Links'] })).toEqual([['Yes', 'Ja']]);
    expect(await readPairs('a.csv', 'Ja;Oui;Yes', { columns: [3, 1] })).toEqual([['Yes', 'Ja']]);
    await expect(readPairs('a.csv', table, { columns: ['Oben', 'Links'] })).rejects.toThrow('no header with');
    await expect(readPairs('a.csv', table, { columns: [4, 1] })).rejects.toThrow('has 3 columns');
  });

  it('does not take a pair for a header', async () => {
    expect(await readPairs('a.tsv', 'English\tEnglisch\nit\tes\nSource\tQuelle')).toHaveLength(3);
  });

  it.each([
    ['pt-PT\tpt_BR\nb\ta', 'pt-BR', 'pt-PT'],
    ['en\tzh-CN\tzh-TW\na\tx\tb', 'en', 'zh-Hant'],
    ['ID\tIndonesian\tEnglish\n1\tb\ta', 'en', 'id'],
    ['id\ten\tid\n1\ta\tb', 'en', 'id'],
    ['Wixarika (hch)\tspa\nb\ta', 'es', 'hch'],
  ])('finds the columns in %j', async (content, from, to) => {
    expect(await readPairs('a.tsv', content, { from, to })).toEqual([['a', 'b']]);
  });

  it('tells unnamed columns apart by their scripts', async () => {
    expect(await readPairs('a.tsv', 'Hi.\t你好。', { from: 'zh', to: 'en' })).toEqual([['你好。', 'Hi.']]);
    expect(await readPairs('a.tsv', 'Hi.\t你好。', { from: 'en', to: 'zh' })).toEqual([['Hi.', '你好。']]);
  });

  it.each([
    ['a.tsv', 'fr\tes\nOui\tSí', /line 1: .*header \("fr", "es"\).*both en and de/],
    ['a.tsv', 'Allemand\tEnglish\nJa\tYes', /line 1: .*header/],
    ['a.tsv', 'GEN 1:1\tYes\nGEN 1:2\tNo', /identifiers such as "GEN 1:1"/],
    ['a.txt', 'One, two.\nThree, four.', /does not have two columns/],
    ['a.tsv', `${'a\tb\n'.repeat(20)}a\ttab\tb`, /line 21: 3 cells .* 2 columns.*Replace a tab/],
    ['a.csv', 'en,de\n"a\nb",c\nYes, sir,Ja', /line 4: 3 cells.*quotation marks/],
    ['a.csv', 'en,de\na,b\n"open,x\nc,d', /line 3: a quotation mark is not closed/],
    ['a.csv', 'en,de\n"open,x\nc,d\n"e",f', /line 2: a quotation mark is not closed/],
    ['a.csv', Buffer.from('en,de\ndoor,Tür', 'latin1'), /line 2: bytes.*`encoding`/],
  ])('refuses a bad %s (%#)', async (name, content, message) => {
    await expect(readPairs(name, content)).rejects.toMatchObject(refusal(message));
  });

  it('refuses an endless cell', async () => {
    const reading = readEndless('a.csv', 'en,de\n"', `${'a'.repeat(99)}\n`);
    await expect(reading).rejects.toMatchObject(refusal(/line 2: .*limit of 1,000,000/));
  });

  it('reads on past the sample and the first batch, and knows the line', async () => {
    const content = `en,de\n${'"one\ntwo",drei\n'.repeat(6000)}`;
    expect(await readPairs('a.csv', content)).toEqual(Array(6000).fill(['one\ntwo', 'drei']));
    await expect(readPairs('a.csv', `${content}a,b,c`)).rejects.toMatchObject(refusal(/line 12002:/));
  });

  it('gives back any pairs from TSV', async () => {
    const write = (pairs) => ['DE\tEN', ...pairs.map(([en, de]) => `${de}\t${en}`)].join('\n');
    await expectRoundTrip('a.tsv', write, /[\t\n]/g);
  });

  it.each([',', ';'])('gives back any pairs from CSV split by "%s"', async (separator) => {
    const quote = (cell) => (/["\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const write = (pairs) => [['EN', 'DE'], ...pairs].map((row) => `${row.map(quote).join(separator)}\r\n`).join('');
    await expectRoundTrip('a.csv', write);
  });

  it.each(['a.csv', 'a.tsv'])('never crashes on a damaged %s', async (name) => {
    await expectNoCrash(`en,de\n${CSV}${FIRST}`, (content) => readPairs(name, content));
  });
});
