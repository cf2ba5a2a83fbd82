import { expect, it } from 'vitest';
import { findSpans } from './protected-spans.ts';

const spansOf = (text, version) => findSpans(text, version).map((span) => span.text);

it.each([
  ...['%s', '%1$s', '%@', '%1$@', '%.2f', '%02d', '%lld', '%1', '%(name)s', '%value', '%PRODUCTNAME', '%NAME%'],
  ...['{count}', '{0}', '{}', '{0:.2f}', '{{ user.name }}', '${home}', '%{link}', '{ $count }'],
  ...['$(ARG1)', '$1', '$1$', '$name$', '$NAME', '#object#', 'a.b@example.org', 'www.example.org'],
  ...['<b>', '</b>', '<br/>', '<a href="x y" id=3>', 'https://example.org/A_(b)?q=1&r=%20#Top'],
])('%s is one', (placeholder) => {
  for (const line of ['See _.', '(_)', "'_', too", '看_，']) {
    expect(spansOf(line.replace('_', () => placeholder))).toEqual([placeholder]);
  }
});

it.each([
  '50% off',
  '50%ig',
  '$100',
  '$1.50',
  'a < b > c',
  '<No file>',
  '{a + b}',
  'x@@ y',
  '#1',
  '<3',
  'and/or',
  'A & B',
  'e.g. this',
  'a -- b',
  '1/2 [x]',
])('%s has none', (line) => expect(spansOf(line)).toEqual([]));

it('that touch are told apart', () => {
  expect(spansOf('%s%d$1$2%AB%CD<i>{0}')).toEqual(['%s', '%d', '$1', '$2', '%AB', '%CD', '<i>', '{0}']);
});

it.each([
  ...[
    '&amp;',
    '&#8211;',
    '&#x2013;',
    '%%',
    '\\n',
    '\\u00e9',
    '<0>',
    '</12>',
    '<input type="radio" checked>',
    '<details open>',
  ],
  ...['<!-- a note -->', '{user-name}', '{first name}', '$t(a.b)', '`git commit`', '--dry-run', 'example.com/Help'],
  ...['C:\\new\\table.txt', '/etc/hosts', '~/notes', 'docs/file.txt', '🙂', '👩🏽‍🚒', '🇪🇸'],
])('%s is one since version 2', (span) => {
  expect(spansOf(`See ${span}.`)).toEqual([span]);
  expect(spansOf(`See ${span}.`, 1)).not.toContain(span);
});
