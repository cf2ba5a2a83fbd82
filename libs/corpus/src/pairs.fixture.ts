import fc from 'fast-check';
import { expect } from 'vitest';
import { readBilingual } from './bilingual.ts';
import { chunked, collect } from './streams.fixture.ts';

/** Each pair as `[source, target]`, with the reason after them if it is skipped. */
export async function readPairs(name, content, { from = 'en', to = 'de', size = undefined, ...stated } = {}) {
  const pairs = await collect(readBilingual(chunked(content, size), { name, languages: { from, to }, ...stated }));
  return pairs.map((pair) => Object.values(pair));
}

export const refusal = (message) => ({ code: 'bad-input', message: expect.stringMatching(message) });

/** `start`, and then `rest` for ever: only a limit ends the reading. */
export async function* endless(start, rest) {
  const chunk = Buffer.from(rest.repeat(Math.ceil(2 ** 16 / rest.length)));
  for (yield Buffer.from(start); ;) yield chunk;
}

export const readEndless = (name, start, rest) =>
  collect(readBilingual(endless(start, rest), { name, languages: { from: 'en', to: 'de' } }));

const AWKWARD = [
  ' ',
  ',',
  ';',
  '"',
  "'",
  '<',
  '>',
  '&',
  '\\',
  '&amp;',
  '</s>',
  ']]>',
  '\t',
  '\n',
  'en',
  'de',
  '\u2028',
];

/** Any text that is not blank, rich in what formats must escape, and without what matches `banned`. */
export const sentences = (banned = /\0/g) =>
  fc
    .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'grapheme', maxLength: 3 })))
    .map((parts) => parts.join('').replace(banned, '').trim())
    .filter(Boolean);

/** Whatever pairs `write` is given, the reader gives back, however the bytes are cut into chunks. */
export async function expectRoundTrip(name, write, banned?) {
  const pairs = fc.array(fc.tuple(sentences(banned), sentences(banned)), { minLength: 1 });
  const property = fc.asyncProperty(pairs, fc.integer({ min: 1, max: 200 }), async (written, size) => {
    expect(await readPairs(name, write(written), { size })).toEqual(written);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
}

/** A file with a stretch cut out or replaced is read or refused, and never crashes its reader. */
export async function expectNoCrash(content, read) {
  const damage = fc.tuple(fc.nat(content.length), fc.nat(30), fc.oneof(fc.constantFrom('', ...AWKWARD), fc.string()));
  const property = fc.asyncProperty(damage, async ([start, length, insert]) => {
    const damaged = content.slice(0, start) + insert + content.slice(start + length);
    expect(
      await read(damaged).then(
        () => 'read',
        (error) => error.code ?? error,
      ),
    ).toBeOneOf(['read', 'bad-input']);
  });
  await fc.assert(property, { seed: 1 });
}

export const escapeXml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
