import { expect, test } from 'vitest';
import { lines, translated } from '../documents.fixture.ts';

const valueOf = async (source, options) =>
  JSON.parse((await translated('en.json', JSON.stringify(source), options)).text);

test('only the strings change', async () => {
  const file = (a, b) =>
    lines('{', '\t// A comment.', `\t"2": "${a} {{name}}", "1": [1.50, null, "${b}"],`, '\t"e": ""', '}');
  expect((await translated('en.json', file('open', 'say \\"a\\"\\n'))).text).toBe(file('OPEN', 'SAY \\"A\\"\\n'));
});

test('what only describes a message stays', async () => {
  const chrome = { message: 'hi $WHO$', description: 'a greeting', placeholders: { who: { content: 'you' } } };
  const source = { '@@locale': 'en', '@a': { type: 'text' }, chrome, page: { title: 'a', description: 'b' } };
  expect(await valueOf(source)).toEqual({
    ...source,
    '@@locale': 'de',
    chrome: { ...chrome, message: 'HI $WHO$' },
    page: { title: 'A', description: 'B' },
  });
});

test.each([
  ['de', { n_one: 'A FILE', n_other: '{{count}} FILES' }],
  ['ja', { n_other: '{{count}} FILES' }],
  ['cs', { n_one: 'A FILE', n_few: '{{count}} FILES', n_many: '{{count}} FILES', n_other: '{{count}} FILES' }],
  ['gn', { n_one: 'A FILE', n_other: '{{count}} FILES' }],
])('plural keys follow %s', async (to, forms) => {
  const source = { n_one: 'a file', type_other: 'else', n_other: '{{count}} files' };
  expect(await valueOf(source, { to })).toEqual({ ...forms, type_other: 'ELSE' });
});

test("an ICU plural gets the target language's branches", async () => {
  const say = (text) => text.replace('{# files}', '{# datajow}');
  expect(await valueOf(['{n, plural, one {# file} other {# files}}'], { to: 'hsb', say })).toEqual([
    '{n, plural, one {# file} two {# datajow} few {# datajow} other {# datajow}}',
  ]);
});

test('the file that is replaced keeps its translations', async () => {
  const replaced = JSON.stringify({ menu: { a: 'Von Hand', b: '' }, n_other: 'Viele' });
  const source = { menu: { a: 'a', b: 'b', c: 'c' }, n_one: 'one', n_other: 'many' };
  expect(await valueOf(source, { replaced })).toEqual({
    menu: { a: 'Von Hand', b: 'B', c: 'C' },
    n_one: 'ONE',
    n_other: 'Viele',
  });
});

test.each([
  ['{"a": "b"}\n{"a": "c"}', /line 2: this is not JSON .*--format text/],
  ['', /line 1: this is not JSON/],
  ['['.repeat(100_000), /limit of 100 levels/],
])('a bad file is refused (%#)', (source, message) => expect(translated('a.json', source)).rejects.toThrow(message));
