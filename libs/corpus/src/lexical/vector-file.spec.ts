import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readVectorFile, vectorsToText } from './vector-file.ts';

const VECTORS = {
  tokens: ['7', '\u00a0', 'für\u2009x'],
  dimensions: 2,
  values: Float32Array.of(1, -0.5, 0, 2, 0.25, 3),
};
const GLOVE = '7 1 -0.5\n\u00a0 0 2\nfür\u2009x 2.5e-1 3\n';

/** Byte by byte, so that every row is split across chunks. */
function read(content, maxWords = 100) {
  return readVectorFile(Readable.from([...Buffer.from(content)].map((byte) => Buffer.of(byte))), 'x.vec', maxWords);
}

function binary({ tokens, dimensions, values }, rowEnd) {
  const rows = tokens.flatMap((token, row) => [
    `${token} `,
    values.slice(row * dimensions, (row + 1) * dimensions).buffer,
    rowEnd,
  ]);
  return Buffer.concat([`${tokens.length} ${dimensions}\n`, ...rows].map((part) => Buffer.from(part)));
}

test.each([
  ['our own text', [...vectorsToText(VECTORS)].join('')],
  ['GloVe', GLOVE],
  ['fastText, with its trailing spaces', `3 2\n${GLOVE.replaceAll('\n', ' \n')}`],
  ['tabs, CRLF, a BOM and empty lines', `\ufeff${GLOVE.replaceAll(' ', '\t').replaceAll('\n', '\r\n\r\n')}`],
  ["word2vec's binary", binary(VECTORS, '\n')],
  ['binary without line feeds, gzipped', gzipSync(binary(VECTORS, ''))],
])('reads %s', async (_, content) => {
  expect(await read(content)).toEqual({ ...VECTORS, warnings: [] });
});

test("a word may hold spaces, as GloVe's `. . .` does", async () => {
  const { tokens, values } = await read(`${GLOVE}. . . 4 5\nat name@a.b 6 7\n`);
  expect(tokens.slice(3)).toEqual(['. . .', 'at name@a.b']);
  expect([...values.slice(6)]).toEqual([4, 5, 6, 7]);
});

test('rows that are left out get a warning', async () => {
  expect(await read(GLOVE, 2)).toMatchObject({
    tokens: ['7', '\u00a0'],
    warnings: [expect.stringContaining('first 2')],
  });
  expect((await read(`9 2\n${GLOVE}`)).warnings).toEqual([expect.stringContaining('promises 9 rows but has 3')]);
  expect(await read(`${GLOVE}7 9 9`)).toEqual({ ...VECTORS, warnings: [expect.stringContaining('repeats a word')] });
});

test.each([
  ['2 3\na 1 2\nb 1 2 3', 'x.vec, line 2: 2 values instead of 3'],
  ['a 1 2\nb 1 2 3', 'x.vec, line 2: 3 values instead of 2'],
  ['a NaN 2\nb 1 2', 'x.vec, line 1: value 1 is NaN'],
  ['a 1 2\nb 1 0,5', 'x.vec, line 2: value 2 is 0,5'],
  ['A sentence of text.', 'x.vec, line 1: expected a word and its values'],
  ['', 'x.vec has no vectors'],
  [binary(VECTORS, '\n').subarray(0, -4), 'x.vec, row 3: the file is cut short'],
  [binary({ ...VECTORS, values: VECTORS.values.with(3, NaN) }, '\n'), 'x.vec, row 2: value 2 is NaN'],
])('refusal %#', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
