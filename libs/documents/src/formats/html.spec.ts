import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { expect, test } from 'vitest';
import { shout, translated } from '../documents.fixture.ts';
import { translateMarkup } from '../translate-markup.ts';

test.each([
  ['<p>\n  one\n  <b>two</b>.\n</p>', '<p>\n  ONE <b>TWO</b>.\n</p>', ['one <g0>two</g0>.']],
  ['<h1\n>a <b\n>b</b\n></h1\n>c', '<h1\n>A <b\n>B</b\n></h1\n>C'],
  ['<li>a<li>b<br>c', '<li>A<li>B<br>C', ['a', 'b\nc']],
  ['<p>run <code>ls <b>a</b></code> now', '<p>RUN <code>ls <b>a</b></code> NOW', ['run {x0} now']],
  [
    'a <span translate="no">b</span> <i class="x notranslate">c</i>',
    'A <span translate="no">b</span> <i class="x notranslate">c</i>',
  ],
  ['<div translate=NO>a<p translate="yes">b</p>c</div>d', '<div translate=NO>a<p translate="yes">B</p>c</div>D'],
  ['<script>if (a<b) go("c")</script><style>p{}</style><pre>a\n b</pre>', undefined, []],
  [
    'see <a href="a?b&amp;c" title=go>it <img src=a alt=\'a "b"\'></a>',
    'SEE <a href="a?b&amp;c" title="GO">IT <img src=a alt="A &quot;B&quot;"></a>',
  ],
  [
    '<a href=1>home</a> | <a href=2>help</a>',
    '<a href=1>HOME</a> | <a href=2>HELP</a>',
    ['<g0>home</g0> |', '<g0>help</g0>'],
  ],
  ['&lt;g0&gt; &lt;b&gt; &copy; a&nbsp;b', '&lt;g0&gt; &lt;b&gt; © A&nbsp;B'],
  ['a {% if b > c %} <!-- d --> </u> e', 'A {% if b > c %} <!-- d --> </u> E'],
  [
    '<!doctype html><html lang="en"><meta charset="latin1"><title>a</title><meta name="description" content="b">',
    '<!doctype html><html lang="de"><meta charset="utf-8"><title>A</title><meta name="description" content="B">',
  ],
])('%j', async (source, expected = source, texts) => {
  const { text, asked } = await translated('a.html', source);
  expect(text).toBe(expected);
  if (texts) expect(asked).toEqual(texts);
});

test('markup in a translation stays text, and a translation that loses a tag is not used', async () => {
  const say = (text) => (text === 'a' ? '"><script>' : 'lost');
  const { text, segments } = await translated('a.html', '<p title="a">a</p><p>b <i>c</i></p>', { say });
  expect(text).toBe('<p title="&quot;><script>">"&gt;&lt;script&gt;</p><p>b <i>c</i></p>');
  expect(segments.at(-1)).toMatchObject({ confidence: 0, flags: ['placeholder', 'copy'] });
});

test('pairs of tags may change places, but not cross', async () => {
  const textOf = async (said) => (await translated('a.html', 'a <b>b</b> <i>c</i>', { say: () => said })).text;
  expect(await textOf('<g2>C</g2> <g0>B</g0>')).toBe('<i>C</i> <b>B</b>');
  expect(await textOf('<g0>B <g2>C</g0></g2>')).toBe('a <b>b</b> <i>c</i>');
});

test('a browser builds the same tree from any tag soup, before and after', async () => {
  const pieces =
    '<p>|</p>|<b>|</b>|</b\n>|</u >|</p >|<a href=x>|</a>|<br>|</br>|<table>|<td>|</table>|<code>|</code>|<li>|<!--c-->|a|b c|&amp;|<|>|<img>| |<svg/>|<i translate=no>|</i>|<title>|</title>'.split(
      '|',
    );
  const tree = (html) => serialize(parse(html)).toLowerCase().replace(/\s+/g, ' ');
  const keepsTree = async (parts) => {
    const source = `<body>${parts.join('')}.`;
    expect(tree((await translated('a.html', source)).text), source).toBe(tree(source));
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), keepsTree), {
    seed: 1,
    numRuns: 1000,
  });
});

test('in XML, every element is inline unless it is named', async () => {
  const asked = [];
  const translate = async (texts) => (asked.push(...texts), texts.map((text) => ({ text: shout(text) })));
  const xml = { ignored: ['x'], splitting: ['s'] };
  expect(await translateMarkup(['a <x id="1">b</x> <p>c</p><s>d</s><![CDATA[<e>]]>'], translate, xml)).toEqual([
    'A <x id="1">b</x> <p>C</p><s>D</s><![CDATA[<e>]]>',
  ]);
  expect(asked).toEqual(['a {x0} <g1>c</g1>', 'd']);
});

test('markup that nests past the limit is refused', () =>
  expect(translated('a.html', '<b>'.repeat(100_000))).rejects.toThrow('over 2000 tags open'));
