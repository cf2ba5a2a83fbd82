import { po } from 'gettext-parser';
import { expect, test } from 'vitest';
import { lines, translated } from '../documents.fixture.ts';
import { pluralFormsOf } from './plural-forms.ts';

const header = (language, forms, charset = 'UTF-8') => [
  'msgid ""',
  'msgstr ""',
  `"Language: ${language}\\n"`,
  `"Content-Type: text/plain; charset=${charset}\\n"`,
  `"Plural-Forms: ${forms}\\n"`,
  '',
];
const GERMAN = header('de', 'nplurals=2; plural=(n != 1);');
const TEMPLATE = header('', 'nplurals=INTEGER; plural=EXPRESSION;', 'CHARSET');
const PLURAL = ['msgid "One file"', 'msgid_plural "%d files"', 'msgstr[0] ""', 'msgstr[1] ""'];

test.each(['\n', '\r\n'])('only untranslated messages change, and they are marked (%j)', async (lineEnd) => {
  const kept = [
    ...GERMAN,
    '#, fuzzy',
    'msgid "Open"',
    'msgstr "Öff"',
    '"nen"',
    '',
    '#~ msgid "Old"',
    '#~ msgstr ""',
    'msgid "translator-credits"',
    'msgstr ""',
    '',
  ];
  const comments = ['#. A hint', '#: a.c:1'];
  const message = ['msgctxt "menu"', 'msgid ""', '"Say \\"%s\\"\\a\\n"', '"to C:\\\\a\\n"'];
  const source = lines(...kept, ...comments, '#, c-format', ...message, 'msgstr ""', 'msgid "Go"', 'msgstr ""');
  const say = (text) =>
    text === 'Go' ? { text: 'Los', origin: 'memory' } : { text: text.replace('Say', 'Sag'), flags: ['copy'] };
  const { text, segments } = await translated('a.po', source.replaceAll('\n', lineEnd), { say });
  expect(text).toBe(
    lines(
      ...kept,
      '# macaronic: from the model, confidence 0.50, flags: copy',
      ...comments,
      '#, fuzzy, c-format',
      ...message,
      'msgstr ""',
      '"Sag \\"%s\\"\\a\\n"',
      '"to C:\\\\a\\n"',
      '# macaronic: from the memory',
      '#, fuzzy',
      'msgid "Go"',
      'msgstr "Los"',
    ).replaceAll('\n', lineEnd),
  );
  expect(segments.map(({ line }) => line)).toEqual([24, 26]);
  expect((await translated('a.po', text)).text).toBe(text);
});

test.each([
  ['ast', ['ONE FILE', '%d FILES']],
  ['ja', ['%d FILES']],
  // The first form also serves 21 and 101, so it needs the number.
  ['ru', ['%d FILES', '%d FILES', '%d FILES']],
  ['hsb', ['%d FILES', '%d FILES', '%d FILES', '%d FILES']],
  ['ar', ['%d FILES', 'ONE FILE', '%d FILES', '%d FILES', '%d FILES', '%d FILES']],
])('a template gets the header and the plural forms of %s', async (to, forms) => {
  const { text, warnings } = await translated('a.pot', lines(...TEMPLATE, ...PLURAL), { to });
  const { headers, translations } = po.parse(text, { validation: true });
  expect(headers).toMatchObject({ Language: to, 'Content-Type': 'text/plain; charset=UTF-8' });
  expect([translations['']['One file'].msgstr, warnings]).toEqual([forms, []]);
});

test.each('cs cy dsb fil fr ga gd gv he is lt lv mk mt pl pt_BR ro se sl sr tzm zh-TW'.split(' '))(
  'the plural forms of %s are known',
  (language) => expect(pluralFormsOf(language)).toMatch(/^nplurals=\d; plural=/),
);

test('a language with no known rules, a missing header and another language are pointed out', async () => {
  const bare = await translated('a.po', lines(...PLURAL), { to: 'gn' });
  expect(po.parse(bare.text).headers).toMatchObject({ Language: 'gn', 'Plural-Forms': 'nplurals=2; plural=(n != 1);' });
  expect(bare.warnings).toEqual([expect.stringContaining('plural forms of gn are not known')]);
  expect((await translated('a.po', lines(...GERMAN), { to: 'fr' })).warnings).toEqual([
    expect.stringContaining('"de"'),
  ]);
});

test('lines that end in CR alone are read like others', async () => {
  const source = lines(...GERMAN, ...PLURAL);
  expect((await translated('a.po', source.replaceAll('\n', '\r'))).text).toBe((await translated('a.po', source)).text);
});

test('a catalogue in another encoding comes back in UTF-8, and says so', async () => {
  const source = lines(...header('de', 'nplurals=2; plural=(n != 1);', 'ISO-8859-1'), 'msgid "Café"', 'msgstr ""');
  const { bytes } = await translated('a.po', Buffer.from(source, 'latin1'));
  expect(po.parse(Buffer.from(bytes)).translations['']['Café'].msgstr).toEqual(['CAFÉ']);
});

test.each([
  ['Dear reader,\n', /a\.po is not a valid PO file/],
  ['', /holds no message/],
  [lines(...header('de', 'nplurals=9999999; plural=n;')), /nplurals .* from 1 to 10/],
  [Buffer.from('msgid "a"\nmsgstr "\xff"\n', 'latin1'), /a\.po, line 2: .*UTF-8/],
])('a bad catalogue is refused (%#)', (source, message) => expect(translated('a.po', source)).rejects.toThrow(message));
