import { learnTokenizer, SPECIAL, Tokenizer } from '@macaronic/subword';
import { findSpans } from '@macaronic/text';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Glossary } from './glossary.ts';
import { translateLines } from './translate-lines.ts';
import { tableDecoder } from './table-decoder.fixture.ts';

const SENTENCE = 'the cat sat on the mat.';

async function learn(lines, { lowercase = false, languages = ['en', 'de'] } = {}) {
  const preparation = languages.map((language) => ({ language, replacements: [] }));
  const sample = Array(10).fill(lines).flat();
  return Tokenizer.fromJson(await learnTokenizer([sample, sample], { size: 450, lowercase, preparation }), preparation);
}

/**
 * Translates with a model that knows the outputs that `outputsOf` gives for a source, each a tenth as likely as the one
 * before. Off them, it would rather end.
 */
function translatorWith(tokenizer, outputsOf = (source) => [source]) {
  const read = [];
  const decoder = tableDecoder((source, prefix) => {
    if (prefix.length === 0) read.push(tokenizer.decodeAs(0, source));
    const odds = Array.from({ length: tokenizer.size }, (_, id) => (id === SPECIAL.end ? 1e-7 : 1e-9));
    outputsOf(source).forEach((output, rank) => {
      if (prefix.every((id, at) => id === output[at])) odds[output[prefix.length] ?? SPECIAL.end] += 0.1 ** rank;
    });
    const sum = odds.reduce((a, b) => a + b);
    return odds.map((odd) => (sum > 1e-5 ? odd / sum : odd));
  });
  const translate = (lines, settings) =>
    translateLines(decoder, tokenizer, lines, { language: 1, beam: 1, positions: 40, ...settings });
  return { read, translate };
}

/** `{1}` in an output is slot 1. */
function saying(tokenizer, ...outputs) {
  const masked = outputs.map((text) => text.replace(/\{(\d)\}/g, (_, slot) => String.fromCharCode(0xdc00 + +slot)));
  return translatorWith(tokenizer, () => masked.map((text) => tokenizer.encodeProtected(1, text)));
}

const plain = await learn([
  SENTENCE,
  'Then I saw Tom in the USA.',
  'It is in it.',
  'die Katze Mieze saß auf der Matte',
]);
const slotted = await learn(['copy %1 to (%2) now.', 'kopiere nach jetzt'], { lowercase: true });

describe('lines', () => {
  test('keep their order, and blank ones stay empty', () => {
    const { lines } = translatorWith(plain).translate([SENTENCE, '', 'cat', ' \t\u00a0', 'the\u2028mat']);
    expect(lines).toEqual([SENTENCE, '', 'cat', '', 'the mat']);
  });

  test('of 2,000 words are cut into sentences, noted, and lose nothing', () => {
    const { read, translate } = translatorWith(plain);
    const input = ['cat', Array(334).fill(SENTENCE).join(' '), 'mat'];
    const { lines, details } = translate(input);
    expect(lines).toEqual(input);
    expect(details.map(({ split }) => split)).toEqual([false, true, false]);
    expect(new Set(read)).toEqual(new Set(['cat', 'mat', SENTENCE]));
  });

  test.each([
    ['words', 'the cat '.repeat(100).trim()],
    ['letters', 'x'.repeat(200)],
    ['accents', `x${'\u0301'.repeat(99)}`],
    ['tags', 'cat <a title="x. y, z"> '.repeat(40).trim()],
  ])('of %s with no sentence end are cut to fit', (_, line) => {
    const sizes = [];
    const { lines } = translatorWith(plain, (source) => (sizes.push(source.length), [source])).translate([line]);
    expect(lines[0].replaceAll(' ', '')).toBe(line.replaceAll(' ', ''));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(20);
  });

  test('in capitals are read like ordinary ones', () => {
    const { read, translate } = translatorWith(plain);
    translate(['THE CAT I SAW SAT ON TOM. IT IS IN THE USA.', 'DIE KATZE SASS %AB', 'the CAT', 'USA']);
    expect(new Set(read)).toEqual(
      new Set(['The cat I saw sat on Tom. It is in the USA.', 'Die Katze saß', 'the CAT', 'USA']),
    );
  });

  test('never come out blank, though a lone space or a stray slot scores best', () => {
    const outputs = [[slotted.idOf(' ')], [slotted.placeholderIds(0)[1]], slotted.encode('jetzt')];
    expect(translatorWith(slotted, () => outputs).translate(['now']).lines).toEqual(['jetzt']);
  });

  test('get distinct translations with their scores, best first', () => {
    const { nBest } = saying(plain, 'die Katze', 'die Mieze').translate(['cat'], { beam: 3, nBest: 2 }).details[0];
    expect(nBest.map(({ text }) => text)).toEqual(['die Katze', 'die Mieze']);
    expect(nBest[0].score).toBeCloseTo(Math.log(1 / 1.1) / 3, 4);
    expect(nBest[1].score).toBeCloseTo(Math.log(0.1 / 1.1) / 3, 4);
  });

  test('of Chinese go in and come out raw, even in pieces', async () => {
    const line = '我们在New York看%s。'.repeat(8);
    const { translate } = translatorWith(await learn(['我们在New York看%s。'], { languages: ['zh', 'zh-TW'] }));
    expect(translate([line]).details[0]).toMatchObject({ text: line, split: true, intact: 8 });
  });
});

describe('placeholders', () => {
  test('go where the model puts their slots, in their own case', () => {
    const { details } = saying(slotted, 'nach ({1}) kopiere {0}.').translate(['Copy %NAME to ($(ARG1)).']);
    expect(details[0]).toMatchObject({ text: 'nach ($(ARG1)) kopiere %NAME.', placeholders: 2, intact: 2 });
  });

  test.each([1, 4])('that the model would drop or repeat are written once, with a beam of %i', (beam) => {
    const { translate } = saying(slotted, 'kopiere {0} nach {0}', 'kopiere {0}', 'nach {1} kopiere {0} jetzt');
    expect(translate(['copy %1 to %2 now'], { beam }).lines).toEqual(['nach %2 kopiere %1 jetzt']);
  });

  test('keep their order where it carries meaning', () => {
    const { translate } = saying(slotted, '{1}kopiere{0}');
    expect(translate(['<b>copy</b>', '%s copy %d']).lines).toEqual(['<b>kopiere</b>', '%s kopiere%d']);
  });

  test('do not run into their neighbours', () => {
    expect(saying(slotted, 'nach{0}0').translate(['to %1', 'to http://a.b']).lines).toEqual([
      'nach%1 0',
      'nach http://a.b 0',
    ]);
  });

  test('are placed by position for a model that has no slots', () => {
    const { read, translate } = saying(plain, 'die Katze saß auf der Matte.');
    const input = ["<p>the <b>cat</b> sat '%1$s' on the mat {count}.</p>", '%@: http://a.b/C'];
    expect(translate(input).lines).toEqual([
      "<p>die <b>Katze</b> saß '%1$s' auf der Matte {count}.</p>",
      '%@: http://a.b/C',
    ]);
    expect(read).toEqual(['the cat sat on the mat .']);
  });

  test('that the model invents get the line flagged', () => {
    const { details } = translatorWith(plain, () => [plain.encode('die %s')]).translate(['the %1']);
    expect(details[0]).toMatchObject({ text: 'die %s %1', intact: 1, damaged: true });
  });

  test.each([plain, slotted])('come through in any mixture (%#)', (tokenizer) => {
    const unit = fc.constantFrom('%s', '%1', '<b>', '{n}', '$(A)', ' http://a.b/C ', ' ', '.', '(', ')', ' to', ' 0');
    const { translate } = translatorWith(tokenizer, (source) => [source.slice(1).reverse()]);
    const property = fc.property(fc.string({ unit, maxLength: 30 }), (line) => {
      expect(findSpans(translate([line]).lines[0]).sort()).toEqual(findSpans(line).sort());
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('a glossary', () => {
  const glossaryOf = (tokenizer, ...rows) =>
    new Glossary(
      rows.map(([source, target]) => ({ source, target, weight: 1 })),
      tokenizer,
      1,
    );
  const glossary = glossaryOf(plain, ['Cat', 'Mieze'], ['cat', 'Kater'], ['the mat', 'der Matte'], ['the', 'die']);

  test('switches whole words, whatever their case, and the longest term first', () => {
    const { details } = translatorWith(plain).translate(['CAT, cats on the mat'], { glossary });
    expect(details[0]).toMatchObject({ text: 'Mieze, cats on der Matte', terms: 2, missedTerms: [] });
  });

  test('makes the search write a term that the model would not, as a whole word', () => {
    const { translate } = saying(plain, 'Katze saß', 'Miezen saß', 'Kater saß');
    expect(translate(['cat sat'], { glossary }).lines).toEqual(['Kater saß']);
  });

  test('reports a term that there is no room for', () => {
    const long = glossaryOf(plain, ['cat', 'q'.repeat(60)]);
    expect(saying(plain, 'Katze').translate(['cat'], { glossary: long }).details[0]).toMatchObject({
      text: 'Katze',
      missedTerms: ['cat'],
    });
  });

  test('finds a Chinese term in raw text', async () => {
    const chinese = await learn(['我们喜欢北京。'], { languages: ['zh', 'en'] });
    const settings = { glossary: glossaryOf(chinese, ['喜欢北京', 'love']) };
    expect(translatorWith(chinese).translate(['我们喜欢北京。'], settings).lines).toEqual(['我们 love。']);
  });
});
