import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { escapeXml, expectNoCrash, expectRoundTrip, readEndless, readPairs, refusal } from '../pairs.fixture.ts';

const TMX = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en"/><body>
<tu><note>no text</note>
  <tuv xml:lang="de_DE"><prop type="x">nor this</prop><seg>Die <hi>Tür</hi><ph>&lt;br/></ph>&amp; <![CDATA[<mehr>]]></seg></tuv>
  <tuv xml:lang="fr"><seg>La porte</seg></tuv>
  <tuv xml:lang="EN-us"><seg>The <bpt i="1">&lt;a title="<sub>tip</sub>"></bpt>door<ept i="1">&lt;/a></ept>s</seg></tuv>
</tu>
<tu><tuv lang="en"><seg>Alone</seg></tuv></tu>
</body></tmx>`;

const XLIFF_1 = `<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="DE"><body><group>
  <trans-unit><source>A <g id="1">door</g><x id="2" ctype="lb"/>now</source><target state="final">Eine <mrk>Tür</mrk><ph>{0}</ph></target>
    <alt-trans><source>other</source><target>anders</target></alt-trans></trans-unit>
  <trans-unit><source>Open</source><target state="needs-review-translation">Ofen</target></trans-unit>
  <trans-unit><source>Copy</source><target state="new">Copy</target></trans-unit>
  <trans-unit><source>Close</source></trans-unit></group>
  <group translate="no"><trans-unit><source>ID</source><target>ID</target></trans-unit></group>
</body></file>
<file source-language="de" target-language="en"><body><trans-unit><source>Ja</source><target>Yes</target></trans-unit></body></file>
<file source-language="en" target-language="fr"><body><trans-unit><source>No</source><target>Non</target></trans-unit></body></file>
</xliff>`;

const XLIFF_2 = `<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de"><x:file><x:unit>
  <x:originalData><x:data id="d">&lt;b></x:data></x:originalData>
  <x:segment><x:source>A <x:pc id="1">door</x:pc><x:ph id="2"/>.</x:source><x:target>Eine<x:cp hex="000B"/>Tür.</x:target></x:segment>
  <x:ignorable><x:source> </x:source></x:ignorable>
  <x:segment state="initial"><x:source>Open</x:source><x:target>Ofen</x:target></x:segment>
</x:unit></x:file></x:xliff>`;

const WMT = `<dataset id="t"><collection id="general"><doc id="d1" origlang="en">
  <src lang="en"><p><seg id="1">One</seg></p><p><seg id="2">Two</seg><seg id="3">Three</seg></p></src>
  <ref lang="de" translator="A"><p><seg id="2">Zwei</seg></p></ref>
  <ref lang="de" translator="B"><p><seg id="1">Eins</seg><seg id="2">Zwo</seg></p></ref>
  <hyp lang="de" system="s"><p><seg id="3">Baum</seg></p></hyp>
</doc></collection></dataset>`;

describe('TMX', () => {
  it.each([
    ['a.tmx', TMX],
    ['a.xml.gz', gzipSync(`\ufeff${TMX.replaceAll('\n', '\r\n')}`)],
    ['utf-16.tmx', Buffer.from(`\ufeff${TMX.replace('UTF-8', 'UTF-16')}`, 'utf16le')],
    ['saved-again.tmx', TMX.replace('UTF-8', 'UTF-16')],
    ['latin.tmx', Buffer.from(TMX.replace('UTF-8', 'ISO-8859-1'), 'latin1')],
  ])('reads %s without its markup', async (name, content) => {
    expect(await readPairs(name, content)).toEqual([
      ['The doors', 'Die Tür & <mehr>'],
      ['Alone', '', 'untranslated'],
    ]);
  });

  it('reads a file on one line, however long', async () => {
    const unit = `<tu><tuv lang="en"><seg>${'a'.repeat(9999)}</seg></tuv><tuv lang="de"><seg>b</seg></tuv></tu>`;
    expect(await readPairs('a.tmx', `<tmx><body>${unit.repeat(120)}</body></tmx>`)).toHaveLength(120);
  });
});

describe('XLIFF', () => {
  it('reads 1.2, and counts what is not finished', async () => {
    expect(await readPairs('a.xlf', XLIFF_1)).toEqual([
      ['A door now', 'Eine Tür{0}'],
      ['Open', 'Ofen', 'fuzzy'],
      ['Copy', 'Copy', 'untranslated'],
      ['Close', '', 'untranslated'],
      ['ID', 'ID', 'untranslated'],
      ['Yes', 'Ja'],
      ['No', '', 'untranslated'],
    ]);
  });

  it.each([XLIFF_2, XLIFF_2.replace(' trgLang="de"', '')])('reads 2.0 (%#)', async (content) => {
    expect(await readPairs('a.xliff', content)).toEqual([
      ['A door{2}.', 'Eine Tür.'],
      ['Open', 'Ofen', 'fuzzy'],
    ]);
  });
});

const xliff = (units) => `<xliff><file source-language="en" target-language="de"><body>${units}</body></file></xliff>`;
const tmx = (...units) =>
  `<tmx>${units
    .map(
      (unit) =>
        `<tu>${Object.entries(unit)
          .map(([lang, seg]) => `<tuv xml:lang="${lang}"><seg>${seg}</seg></tuv>`)
          .join('')}</tu>`,
    )
    .join('')}</tmx>`;

describe("translators' files", () => {
  it('keep their inline variables as protected spans, and lose their formatting', async () => {
    const unit = (text) => `<trans-unit><source>${text}</source><target>${text}</target></trans-unit>`;
    const codes = 'Hi <x id="N" equiv-text="{{name}}"/>, <ph id="2">%d</ph> <g id="3">new</g> <x id="n.4"/>';
    expect((await readPairs('a.xlf', xliff(unit(codes))))[0][0]).toBe('Hi {{name}}, %d new {n4}');
    const seg = '<bpt i="1">&lt;b></bpt>Open<ept i="1">&lt;/b></ept> <ph x="1">$FILE</ph>';
    expect(await readPairs('a.tmx', tmx({ en: seg, de: seg }))).toEqual([['Open $FILE', 'Open $FILE']]);
  });

  it("give only translated segments, and not a catalogue's header", async () => {
    const mark = (id, text) => `<mrk mtype="seg" mid="${id}">${text}</mrk>`;
    const units = `<trans-unit restype="x-gettext-domain-header"><source>Language: de</source><target>x</target></trans-unit>
      <trans-unit><source>One. Two. Three.</source><seg-source>${mark(1, 'One.')} ${mark(2, 'Two.')} ${mark(3, 'Three.')}</seg-source>
      <target>${mark(3, 'Drai.')} ${mark(1, 'Eins.')} ${mark(2, '')}</target>
      <sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="3" conf="Draft"/></sdl:seg-defs></trans-unit>`;
    expect(await readPairs('a.sdlxliff', xliff(units))).toEqual([
      ['One.', 'Eins.'],
      ['Two.', '', 'untranslated'],
      ['Three.', 'Drai.', 'fuzzy'],
    ]);
  });

  it.each([
    ['zh-TW', 'zh-CN'],
    ['zh-TW', 'zh'],
    ['pt-BR', 'pt-PT'],
    ['sr-Latn', 'sr-Cyrl'],
  ])('never fill the gaps of %s with %s', async (wanted, other) => {
    const memory = tmx({ en: 'a', [other]: 'x', [wanted]: 'b' }, { en: 'c', [other]: 'y' });
    const pairs = await readPairs('a.tmx', memory, { to: wanted });
    expect(pairs.filter(({ length }) => length === 2)).toEqual([['a', 'b']]);
    expect(pairs).toHaveLength(2);
  });
});

describe("WMT's XML", () => {
  it("takes each segment's first reference, and no system's output", async () => {
    expect(await readPairs('a.xml', WMT)).toEqual([
      ['One', 'Eins'],
      ['Two', 'Zwei'],
      ['Three', '', 'untranslated'],
    ]);
  });
});

describe('any XML', () => {
  it.each([
    [TMX.slice(0, -5), /line 10: .*not well-formed/],
    [TMX.replace('Alone', 'A&nbsp;B'), /line 9: .*entity.*Write & as &amp;/],
    ['<!DOCTYPE tmx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><tmx>&b;</tmx>', /not expanded/],
    [Buffer.from(TMX, 'latin1'), /line 5: bytes that are not valid UTF-8.*`encoding`/],
    [TMX.replace('de_DE', 'nl'), /no entry in both en and de: it names "nl", "fr", "EN-us"/],
    ['<html/>', /starts with <html>/],
    [WMT.replace('id="3"', 'id="2"'), /"d1" have one id/],
  ])('refuses a bad file (%#)', async (content, message) => {
    await expect(readPairs('a.xml', content)).rejects.toMatchObject(refusal(message));
  });

  it.each([
    ['nesting', '<tmx>', '<a>', /limit of 100 levels/],
    ['text', '<tmx><tu>', 'a', /<tu> is over the limit of 32,000,000 characters/],
    ['elements', '<tmx><tu>', '<a/>', /limit of 500,000 elements/],
  ])('refuses endless %s', async (_, start, rest, message) => {
    await expect(readEndless('a.tmx', start, rest)).rejects.toMatchObject(refusal(message));
  });

  it('refuses a sentence that is longer than a line may be', async () => {
    const content = TMX.replace('Alone', 'a'.repeat(1_000_001));
    await expect(readPairs('a.tmx', content)).rejects.toMatchObject(refusal(/entry 2 .*limit of 1,000,000/));
  });

  const tag = (name, content, attributes = '') => `<${name} ${attributes}>${[content].flat().join('')}</${name}>`;
  const sides = ([en, de]) => tag('source', en) + tag('target', de);
  const variant = (text, side) => tag('tuv', tag('seg', text), `xml:lang="${['en', 'de'][side]}"`);
  const segments = (pairs, side) =>
    tag(
      'p',
      pairs.map((pair, id) => tag('seg', pair[side], `id="${id}"`)),
    );
  it.each([
    [
      'TMX',
      (pairs) =>
        tag(
          'tmx',
          pairs.map((pair) => tag('tu', pair.map(variant))),
        ),
    ],
    [
      'XLIFF 1.2',
      (pairs) =>
        tag(
          'xliff',
          tag(
            'file',
            pairs.map((pair) => tag('trans-unit', sides(pair))),
            'source-language="en"',
          ),
        ),
    ],
    [
      'XLIFF 2',
      (pairs) =>
        tag(
          'xliff',
          pairs.map((pair) => tag('segment', sides(pair))),
          'srcLang="en" trgLang="de"',
        ),
    ],
    [
      'WMT',
      (pairs) =>
        tag(
          'dataset',
          tag('doc', [tag('src', segments(pairs, 0), 'lang="en"'), tag('ref', segments(pairs, 1), 'lang="de"')]),
        ),
    ],
  ])('gives back any pairs from %s', async (_, write) => {
    await expectRoundTrip('a.xml', (pairs) => write(pairs.map((pair) => pair.map(escapeXml))));
  });

  it.each([TMX, XLIFF_1, XLIFF_2, WMT])('never crashes on a damaged file (%#)', async (content) => {
    await expectNoCrash(content, (damaged) => readPairs('a.xml', damaged));
  });
});
