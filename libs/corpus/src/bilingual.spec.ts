import { gzipSync } from 'node:zlib';
import { mo, po } from 'gettext-parser';
import { describe, expect, it } from 'vitest';
import { readBilingual } from './bilingual.ts';
import { expectNoCrash, expectRoundTrip } from './pairs.fixture.ts';
import { chunked, collect } from './streams.fixture.ts';

const CATALOGUE = String.raw`msgid ""
msgstr ""
"Language: de_DE\n"
"Content-Type: text/plain; charset=UTF-8\n"

msgid "constructor"
msgstr "Erzeuger"

msgid "one door"
msgid_plural "many doors"
msgstr[0] "eine Tür"
msgstr[1] "viele "
"Türen"

#, c-format, fuzzy
msgid "Open"
msgstr "Ofen"

msgid "Close"
msgstr ""

#~ msgid "Old"
#~ msgstr "Alt"

msgctxt "menu"
msgid "Say \"hi\""
msgstr "Sag 'hallo'"
`;

const PAIRS = [
  { source: 'constructor', target: 'Erzeuger' },
  { source: 'one door', target: 'eine Tür' },
  { source: 'many doors', target: 'viele Türen' },
  { source: 'Open', target: 'Ofen', skipped: 'fuzzy' },
  { source: 'Close', target: '', skipped: 'untranslated' },
  { source: 'Say "hi"', target: "Sag 'hallo'" },
];

const read = async (content, name = 'a.po', from = 'en', to = 'de') =>
  collect(readBilingual(chunked(content), { name, languages: { from, to } }));

describe('readBilingual', () => {
  it.each([
    ['a.po', CATALOGUE],
    ['A.PO.GZ', gzipSync(CATALOGUE)],
    ['windows.po', `\ufeff${CATALOGUE.replaceAll('\n', '\r\n')}`],
    ['utf-16.po', Buffer.from(`\ufeff${CATALOGUE}`, 'utf16le')],
    ['latin.po', Buffer.from(CATALOGUE.replace('UTF-8', 'ISO-8859-1'), 'latin1')],
    ['template.po', CATALOGUE.replace('UTF-8', 'CHARSET').replace('de_DE', '')],
  ])('reads %s', async (name, content) => {
    expect(await read(content, name)).toEqual(PAIRS);
  });

  it.each([CATALOGUE, CATALOGUE.replace('de_DE', '')])('turns the pairs round for de to en (%#)', async (content) => {
    expect((await read(content, 'a.po', 'de', 'en'))[0]).toEqual({ source: 'Erzeuger', target: 'constructor' });
  });

  it('reads MO files, and refuses damaged ones', async () => {
    const compiled = mo.compile(po.parse(CATALOGUE));
    expect(await read(compiled, 'a.mo')).toEqual(expect.arrayContaining(PAIRS.filter((pair) => !pair.skipped)));
    await expect(read(compiled.subarray(0, -5), 'a.mo')).rejects.toThrow(/not a whole MO file/);
    await expect(read(CATALOGUE, 'a.mo')).rejects.toThrow(/not a whole MO file/);
    compiled[compiled.indexOf('Erzeuger')] = 0xfc;
    await expect(read(compiled, 'a.mo')).rejects.toThrow(/"constructor" is not valid utf-8/);
  });

  it.each([
    ['a.po', po],
    ['a.mo', mo],
  ])('gives back any pairs from %s', async (name, format) => {
    // A context apiece keeps equal originals apart, and in order.
    const context = ([msgid, text], index) => [
      `c${1000 + index}`,
      { [msgid]: { msgctxt: `c${1000 + index}`, msgid, msgstr: [text] } },
    ];
    const write = (pairs) => format.compile({ charset: 'utf-8', translations: Object.fromEntries(pairs.map(context)) });
    await expectRoundTrip(name, write);
  });

  it('never crashes on a damaged PO file', () => expectNoCrash(CATALOGUE, read));

  it.each([
    ['a.po', CATALOGUE.replace('de_DE', 'fr'), /no entry in both en and de: it names "fr"/],
    ['a.po', Buffer.from(CATALOGUE, 'latin1'), /a\.po, line 11: bytes/],
    ['a.po', CATALOGUE.replace('"Erzeuger"', '"Er"zeuger"'), /not a valid PO file.*line 7/],
    ['a.ods', 'PK', /a\.ods: .*\.po, \.mo/],
  ])('refuses a bad %s (%#)', async (name, content, message) => {
    await expect(read(content, name)).rejects.toMatchObject({
      code: 'bad-input',
      message: expect.stringMatching(message),
    });
  });
});
