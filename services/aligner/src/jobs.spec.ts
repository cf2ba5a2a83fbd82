import { createHash } from 'node:crypto';
import { create } from '@bufbuild/protobuf';
import { AlignerService, LexiconUnit } from '@macaronic/contracts';
import { formatLinks } from '@macaronic/corpus';
import { putManifest, putTokenShard, readLexicon, readText } from '@macaronic/formats';
import { jobVersion } from '@macaronic/jobs';
import { createTestContext } from '@macaronic/jobs/testing';
import { Random } from '@macaronic/random';
import { learnTokenizer, Tokenizer } from '@macaronic/subword';
import { afterAll, expect, test } from 'vitest';
import { alignInBlocks } from './align.ts';
import { alignerStage } from './index.ts';

const context = await createTestContext();
const { store } = context;
afterAll(() => context[Symbol.asyncDispose]());

function run(name, request) {
  const job = AlignerService.method[name];
  return alignerStage.find((handler) => handler.job === job).compute(create(job.input, request), context);
}

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const file = async (name, text) => ({ name, content: await store.put(Buffer.from(text)) });
const files = async (source, target) => ({
  form: { case: 'files', value: { source: await file('a.txt', source), target: await file('b.txt', target) } },
});
const linked = async (source, target, links) =>
  run('importLinks', { text: await files(source, target), links: await file('links.txt', links) });
const linesOf = ({ alignment }) => collect(readText(store, alignment.links));
const rowsOf = async (lexicon) =>
  [...(await readLexicon(store, lexicon))].map(
    ([source, row]) => `${source}: ${row.map(({ target, probability }) => `${target} ${probability}`).join(', ')}`,
  );

/** The target language swaps the first two words and has a particle. Words repeat, so only their places tell them apart. */
function toyPairs(count) {
  const random = new Random(1);
  return Array.from({ length: count }, () => {
    const words = Array.from({ length: 4 + random.below(8) }, () => Math.floor(40 * random.uniform() ** 2));
    words[1] = 40 + words[1];
    const order = [1, 0, ...[...words.keys()].slice(2)];
    if (random.below(2)) order.splice(3, 0, -1);
    return {
      pair: [words.map((word) => `s${word}`), order.map((at) => (at < 0 ? 'ka' : `t${words[at]}`))],
      links: words.map((_, at) => `${at}-${order.indexOf(at)}`),
    };
  });
}

const TOY = toyPairs(400);
const toyText = (side) => TOY.map(({ pair }) => pair[side].join(' ')).join('\n');

function errorRate(lines) {
  const found = lines.map((line) => line.split(' '));
  const right = found.flatMap((links, at) => links.filter((link) => TOY[at].links.includes(link)));
  return 1 - (2 * right.length) / (found.flat().length + TOY.flatMap(({ links }) => links).length);
}

test('it finds the links, the same with any number of threads, and in blocks too', async () => {
  const align = async (cells, threads) =>
    (
      await collect(
        alignInBlocks(
          TOY.map(({ pair }) => pair),
          cells,
          threads,
          () => {},
        ),
      )
    ).map(formatLinks);
  const [one, three, inBlocks] = [await align(Infinity, 1), await align(Infinity, 3), await align(25_000, 1)];
  expect(errorRate(one)).toBeLessThan(0.03);
  expect(three).toEqual(one);
  expect(inBlocks).toHaveLength(TOY.length);
  expect(errorRate(inBlocks)).toBeLessThan(0.05);
});

test('a pair with an empty or over-long side has an empty line, and later pairs stay in step', async () => {
  const result = await run('align', {
    text: await files(`a b\n\nc\n${'x '.repeat(1001)}\na b\n`, 'a b\nd\n \nx\nb a\n'),
  });
  expect(await linesOf(result)).toEqual(['0-0 1-1', '', '', '', '0-1 1-0']);
  expect(result.warnings).toEqual([expect.stringMatching(/more than 1000 words.*: 1, from pair 4/)]);
  expect(await linesOf(await run('align', { text: await files('', '') }))).toEqual([]);
});

test('unequal files are refused, with both counts', async () => {
  await expect(run('align', { text: await files('a\nb\nc', 'a\nb\nc\nd') })).rejects.toThrow(
    'a.txt has 3 lines and b.txt has 4',
  );
});

test("encoded pairs are aligned by the tokenizer's words, and placeholders stay out of the lexicon", async () => {
  const json = await learnTokenizer([Array(10).fill('ab %s')], { size: 300, lowercase: false });
  const [tokenizer, artifact] = [Tokenizer.fromJson(json), await store.put(Buffer.from(json))];
  const shards = async (line) =>
    putManifest(store, [await putTokenShard(store, [tokenizer.encodeAs('source', line)], artifact)], artifact);
  const text = {
    form: { case: 'encoded', value: { source: await shards("Ha'e, Ana %s"), target: await shards("Ha'e, Ana %s") } },
  };
  const result = await run('align', { text });
  expect(await linesOf(result)).toEqual(['0-0 1-1 2-2 3-3']);
  expect(await rowsOf((await run('extractLexicon', { ...result, top: 1 })).forward)).toEqual([
    "ha'e: Ha'e 1",
    ',: , 1',
    'ana: Ana 1',
  ]);
});

test.each([
  ['0-0\n0-1 1-3', 'links.txt, line 2: the link 1-3 is outside its pair, of 2 and 3 words. Give the very files'],
  ['1-1\n1-1 2-3', 'count words from 1'],
  ['0-0\n0-0 2-1', 'have the target word first'],
  ['0-0', 'The text has 2 lines and links.txt has 1'],
  ['0-0\n0-0 1p1', 'links.txt, line 2: "1p1" is not a link'],
  ['# Sentence pair (1) source length 1\na', "GIZA's A3 file"],
])('the links %j are refused', async (links, message) => {
  await expect(linked('a\nb c', 'x\ny z w', links)).rejects.toThrow(message);
});

test('links become a table in both directions, in which a pair seen once is kept', async () => {
  const result = await linked('a |||\na\na', 'x &\nx\ny z', '\ufeff1-1  0-0 0-0\r\n0-0\r\n0-0');
  const { content, pairs } = await run('extractPhrases', result);
  expect(
    Buffer.from(await store.read(content))
      .toString()
      .split('\n'),
  ).toEqual([
    'a ||| x ||| 1 0.5 ||| ||| 2 4 2',
    'a &#124;&#124;&#124; ||| x &amp; ||| 1 1 ||| ||| 1 1 1',
    '&#124;&#124;&#124; ||| &amp; ||| 1 1 ||| ||| 1 1 1',
    'a ||| y ||| 1 0.25 ||| ||| 1 4 1',
    'a ||| y z ||| 1 0.25 ||| ||| 1 4 1',
    '',
  ]);
  expect(pairs).toBe(5);
  const { forward, backward, unit } = await run('indexPhrases', { table: { name: 'table', content }, top: 2 });
  expect(await rowsOf(forward)).toEqual(['a: x 0.5, y 0.25', 'a |||: x & 1', '|||: & 1']);
  expect(await rowsOf(backward)).toEqual(['x: a 1', 'x &: a ||| 1', '&: ||| 1', 'y: a 1', 'y z: a 1']);
  expect(unit).toBe(LexiconUnit.WORD);
});

test("Moses's table is read by its first and third scores, without its long phrases", async () => {
  const table = await file(
    't',
    `it &apos;s ||| es ||| 0.1 0.2 0.3 0.4 ||| 0-0 ||| 30 10 3 ||| |||\n\nit &apos;s ||| es ist ||| 0.5 0.2 6e-1 0.4 2.718\na b c d e ||| x ||| 1 1 1 1\n`,
  );
  const { forward, backward } = await run('indexPhrases', { table, top: 5 });
  expect(await rowsOf(forward)).toEqual(["it 's: es ist 0.6, es 0.3"]);
  expect(await rowsOf(backward)).toEqual(["es: it 's 0.1", "es ist: it 's 0.5"]);
});

test.each([
  ['a\tb\t0.5', 't, line 1: expected `source ||| target ||| scores`'],
  ['a ||| b ||| 1 1\na ||| c ||| 0.5', 't, line 2: 1 scores'],
  ['a ||| b ||| -1.2 -3 -0.7 -2', 'the score "-1.2" is not a probability'],
  ['a ||| b ||| 0,5 0,5', 'the score "0,5" is not a probability'],
  ['', 't has no pair of phrases'],
])('the table %j is refused', async (text, message) => {
  await expect(run('indexPhrases', { table: await file('t', text), top: 1 })).rejects.toThrow(message);
});

test('the lexicon joins cases, gives a word its whole phrase, and leaves out what is seldom or jointly linked', async () => {
  const pairs = [
    ...Array(3).fill(['ógape jagua', 'en casa el perro', '0-0 0-1 1-3']),
    ['Jagua', 'Perro', '0-0'],
    ['jagua', 'gato', '0-0'],
    ['mbarakaja', 'el gato', '0-1'],
    ['y', 'el .', '0-1'],
    ['pe', 'el', '0-0'],
  ];
  const result = await linked(...[0, 1, 2].map((part) => pairs.map((pair) => pair[part]).join('\n')));
  const { forward, backward } = await run('extractLexicon', { ...result, top: 3 });
  expect(await rowsOf(forward)).toEqual(['jagua: perro 1', 'ógape: en casa 1', 'mbarakaja: gato 1', 'pe: el 1']);
  expect(await rowsOf(backward)).toEqual(['perro: jagua 1', 'gato: jagua 0.5, mbarakaja 0.5']);
});

test('a frequent word that often has no counterpart may be omitted, and a rare one may not', async () => {
  const pairs = [
    ...Array(9).fill(['der Hund ist', 'pos', '1-0']),
    ...Array(3).fill(['der Hund ist', 'pos je', '1-0 2-1']),
    ['doch Hund', 'pos', '1-0'],
  ];
  const result = await linked(...[0, 1, 2].map((part) => pairs.map((pair) => pair[part]).join('\n')));
  const rowsWith = async (omissions) => rowsOf((await run('extractLexicon', { ...result, top: 3, omissions })).forward);
  expect(await rowsWith(true)).toEqual(['hund: pos 1', 'der:  1', 'ist: je 0.5,  0.5']);
  expect(await rowsWith(false)).toEqual(['hund: pos 1', 'ist: je 1']);
});

test('golden output: a change of it needs a new version of the job', async () => {
  const noisy = toyText(1).replace(/t(\d)\d\b/g, 't$1');
  const aligned = await run('align', { text: await files(toyText(0), noisy) });
  const table = await run('extractPhrases', aligned);
  const results = {
    align: aligned.alignment.links,
    extractPhrases: table,
    indexPhrases: await run('indexPhrases', { table: { name: 'table', content: table.content }, top: 3 }),
    extractLexicon: await run('extractLexicon', { ...aligned, top: 3 }),
  };
  const digest = (result) => createHash('sha256').update(JSON.stringify(result)).digest('hex').slice(0, 16);
  expect(
    Object.entries(results).map(
      ([name, result]) => `${name} ${jobVersion(AlignerService.method[name])} ${digest(result)}`,
    ),
  ).toMatchInlineSnapshot(`
    [
      "align 1 c91f3bb3b3613fde",
      "extractPhrases 1 1e022ce9aa45948f",
      "indexPhrases 1 e55842a2a75700d7",
      "extractLexicon 1 0e9d1276fa893aa4",
    ]
  `);
});
