import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readLines } from './lines.ts';
import { chunked, collect } from '../streams.fixture.ts';

const read = (content, size?, encoding?) => collect(readLines(chunked(content, size), 'a.de', encoding));
const refusal = (message) => ({ code: 'bad-input', message: expect.stringMatching(message) });

describe('readLines', () => {
  const lines = ['Grüße 😀', '', 'Ċ\tb\u00a0c', '@@'];
  const clean = `${lines.join('\n')}\n`;
  const utf16 = () => Buffer.from(`\ufeff${clean}`, 'utf16le');

  it.each([
    ['LF', clean],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${clean}`],
    ['no final newline', clean.slice(0, -1)],
    ['gzip', gzipSync(clean)],
    ['two gzip members', Buffer.concat([gzipSync(clean.slice(0, 3)), gzipSync(clean.slice(3))])],
    ['UTF-16LE', utf16()],
    ['UTF-16BE', utf16().swap16()],
    ['gzipped UTF-16', gzipSync(utf16())],
  ])('reads %s, however it is cut into chunks', async (_, content) => {
    for (const size of [1, 2, 5, 1000]) expect(await read(content, size)).toEqual(lines);
  });

  it('gives back any lines', async () => {
    const line = fc.string({ unit: 'binary' }).filter((text) => !/[\0\n\ufeff]|\r$/.test(text));
    const property = fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 40 }), async (written, size) => {
      expect(await read(written.map((text) => `${text}\n`).join(''), size)).toEqual(written);
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each(['', 'a', 'ü'])('yields the first line "%s" without waiting for more', async (line) => {
    async function* typed() {
      yield Buffer.from(`${line}\n`);
      throw new Error('asked for more');
    }
    expect((await readLines(typed(), 'a.de')[Symbol.asyncIterator]().next()).value).toBe(line);
  });

  it('keeps other line breaks inside a line', async () => {
    expect(await read('a\rb\u2028c\u0085d\fe\nf')).toEqual(['a\rb\u2028c\u0085d\fe', 'f']);
  });

  it('finds no line in an empty file, and one in a lone newline', async () => {
    expect(await read('')).toEqual([]);
    expect(await read('\n')).toEqual(['']);
  });

  it('reads a named encoding, unless a byte order mark says otherwise', async () => {
    expect(await read(Buffer.from([0x80, 0xfc]), 9, 'windows-1252')).toEqual(['€ü']);
    expect(await read('\ufeffü', 9, 'windows-1252')).toEqual(['ü']);
    await expect(read('a', 9, 'klingon')).rejects.toMatchObject(refusal(/"klingon" is not a known `encoding`/));
  });

  it.each([1, 4, 1000])('names the line of invalid bytes, in chunks of %i', async (size) => {
    const content = Buffer.concat([Buffer.from('ü\ufffd\nb\n'), Buffer.from('Grüße\nd\n', 'latin1')]);
    await expect(read(content, size)).rejects.toMatchObject(refusal(/^a\.de, line 3: .*UTF-8.*`encoding`/));
  });

  it.each([
    ['a file cut inside a character', Buffer.from('a\nü').subarray(0, -1), /line 2: bytes/],
    ['UTF-16 with no mark', Buffer.from('ab\n', 'utf16le'), /line 1: .*utf-16le/],
    ['lines ended by CR alone', 'a\rb\rc\r', /CR alone/],
    ['truncated gzip', gzipSync(clean).subarray(0, -9), /damaged or incomplete gzip/],
    ['a gzip bomb', gzipSync(Buffer.alloc(2 ** 25, `${'a'.repeat(999)}\n`)), /more than 200 times/],
  ])('refuses %s', async (_, content, message) => {
    await expect(read(content)).rejects.toMatchObject(refusal(message));
  });

  it('refuses an endless line, and closes its source', async () => {
    let closed = false;
    async function* endless() {
      try {
        for (yield Buffer.from('a\n'); ;) yield Buffer.alloc(2 ** 16, 'a');
      } finally {
        closed = true;
      }
    }
    await expect(collect(readLines(endless(), 'a.de'))).rejects.toMatchObject(refusal(/line 2: .*1,000,000/));
    expect(closed).toBe(true);
  });

  it("passes on the source's own error from behind gzip", async () => {
    async function* failing() {
      yield gzipSync(clean).subarray(0, 12);
      throw new Error('unplugged');
    }
    await expect(collect(readLines(failing(), 'a.de'))).rejects.toThrow(/^unplugged$/);
  });
});
