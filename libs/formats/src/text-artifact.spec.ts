import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { decodeText, encodeText } from './text-artifact.ts';

const decode = (content) =>
  Readable.from(decodeText(Readable.from([...Buffer.from(content)].map((byte) => Uint8Array.of(byte))))).toArray();

describe('the stored text format', () => {
  it('is a versioned header and then the lines', async () => {
    expect(String(await buffer(encodeText(['a', '', 'ü'])))).toBe('macaronic text 1\na\n\nü\n');
  });

  it.each([[[]], [['']], [['', '\ufeffa\r', ' 😀\u2028 ', '', '']], [Array(9000).fill('many lines')]])(
    'gives back exactly what it was given (%#)',
    async (lines) => {
      expect(await decode(await buffer(encodeText(lines)))).toEqual(lines);
    },
  );

  it('refuses a line feed inside a line, a later version and other content', async () => {
    await expect(buffer(encodeText(['a\nb']))).rejects.toThrow(/line feed/);
    await expect(decode('macaronic text 2\na\n')).rejects.toThrow(/version 2.*Upgrade/);
    await expect(decode('1\n')).rejects.toThrow(/no valid format version/);
    await expect(decode('')).rejects.toThrow(/no valid format version/);
  });
});
