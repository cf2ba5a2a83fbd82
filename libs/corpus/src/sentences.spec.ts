import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { endless, escapeXml, expectNoCrash, refusal, sentences } from './pairs.fixture.ts';
import { readAligned, readSentences } from './sentences.ts';
import { chunked, collect } from './streams.fixture.ts';

const SOURCE = `<srcset setid="t" srclang="any">
<DOC sysid="ref" docid="d1">
<p>
<seg id="1"> AT&T &amp; <term id="5" tgt="a|b">x</term> <y, </s> &copy=1 </seg>
<seg id=2>Two
lines</seg>
<seg id="3"></seg>
</p>
</DOC>
</srcset>`;
const reference = (system, ...ids) =>
  `<doc sysid="${system}" docid="d1">${ids.map((id) => `<seg id="${id}">${system}${id}</seg>`).join('')}</doc>`;

const file = (name, content, size?) => ({ name, bytes: chunked(content, size) });
const read = (content, size?) => collect(readSentences(file('a.sgm', content, size)));

describe('WMT SGML', () => {
  it('reads segments, in which an unescaped < or & is text', async () => {
    expect(await read(gzipSync(SOURCE))).toEqual(['AT&T & x <y, </s> &copy=1', 'Two\nlines', '']);
  });

  it('pairs a source with its first reference', async () => {
    const references = `<refset>${reference('A', 1, 2, 3)}${reference('B', 1, 2, 3)}</refset>`;
    const pairs = await collect(readAligned([file('a.sgm', SOURCE), file('b.xml', references)]));
    expect(pairs.map(({ target }) => target)).toEqual(['A1', 'A2', 'A3']);
  });

  it.each([
    [reference('A', 1, 3, 2), /a\.sgm has segment "2" of "d1" where b\.sgm has segment "3" of "d1"/],
    [reference('A', 1), /a\.sgm has 3 segments, but b\.sgm has 1/],
    ['<doc docid="d1">\n<seg id="1">a\n<seg id="2">b</seg>', /b\.sgm, line 2: this <seg> is not closed/],
    ['<doc docid="d1"><seg id="1">cut sho', /not closed/],
    ['plain text', /no <seg>/],
    ['<dataset><doc><src><seg>a</seg></src></doc></dataset>', /holds both languages/],
  ])('refuses a reference that does not fit (%#)', async (content, message) => {
    const pairs = readAligned([file('a.sgm', SOURCE), file('b.sgm', content)]);
    await expect(collect(pairs)).rejects.toMatchObject(refusal(message));
  });

  it.each([
    ['<term>\n', /limit of 100 levels/],
    ['words words words\n', /limit of 1,000,000/],
  ])('refuses %j without end', async (rest, message) => {
    const segments = readSentences({ name: 'a.sgm', bytes: endless('<seg>', rest) });
    await expect(collect(segments)).rejects.toMatchObject(refusal(message));
  });

  it('gives back any sentences', async () => {
    const property = fc.asyncProperty(fc.array(sentences(), { minLength: 1 }), fc.nat(99), async (texts, size) => {
      const segments = texts.map((text, id) => `<seg id="${id}">${escapeXml(text)}</seg>\n`);
      expect(await read(`<doc>\n${segments.join('')}</doc>`, size + 1)).toEqual(texts);
    });
    await fc.assert(property, { seed: 1 });
  });

  it('never crashes on a damaged file', () => expectNoCrash(SOURCE, read));
});

describe('line-aligned files', () => {
  it('refuses unequal files with both counts, whichever is longer', async () => {
    await expect(collect(readAligned([file('a', '1\n2\n3\n4\n5'), file('b', '1\n2\n')]))).rejects.toMatchObject(
      refusal(/^a has 5 lines, but b has 2\./),
    );
  });

  it("refuses a bilingual format as one language's file", async () => {
    await expect(collect(readSentences(file('a.tmx.gz', '')))).rejects.toThrow(/holds both languages/);
  });
});
