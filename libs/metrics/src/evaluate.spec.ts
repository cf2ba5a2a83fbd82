import { describe, expect, it } from 'vitest';
import { BLEU_TOKENIZERS } from './tokenizers.ts';
import { corpusBleu } from './bleu.ts';
import { evaluate } from './evaluate.ts';

// Every expected score and p-value is sacreBLEU 2.6.0's.
const [HYPOTHESES, A, B] = [
  [
    'The bus costs $3.50, or 2,000-3,000 a year.',
    "He said &quot;don't&quot; <skipped> &amp;lt; twice... ",
    '.5 ΟΔΟΣ — “well-known” 😀!\ufeff x\x1cy\x85z 7. ',
    '我们明天去北京，好吗？𠀀𠀁',
    '',
    'no',
  ],
  [
    'The bus costs $3.50 or 2,000 - 3,000 each year.',
    'he said "don\'t" < twice.',
    '. 5 οδος—“well-known”😀! x y z 7.',
    '我们明天去上海，好吗？𠀀𠀁',
    'Nothing here.',
    'No.',
  ],
  [
    'the bus is $3.50, or 2,000-3,000 a year',
    "He told us: don't, twice...",
    'A well-known road',
    '明天我们去北京好吗',
    '',
    'no no',
  ],
];
const CASED = { tokenizer: BLEU_TOKENIZERS['13a'], lowercase: false };
const NUMBERED = Array.from({ length: 60 }, (_, line) => `w${line} a b c d e f g`);

describe('BLEU', () => {
  it.each([
    ['13a', 48.84077692980645, 72.43025464709815],
    ['intl', 35.24949743240248, 51.92063513070852],
    ['zh', 38.192275593095346, 55.250486860301606],
    ['char', 55.8437736181569, 69.42279333986876],
    ['none', 18.103572898321506, 33.16682373146173],
  ])('equals sacreBLEU with %s', (name, oneReference, twoLowerCased) => {
    const tokenizer = BLEU_TOKENIZERS[name];
    expect(corpusBleu(HYPOTHESES, [A], { tokenizer, lowercase: false })).toBeCloseTo(oneReference, 10);
    expect(corpusBleu(HYPOTHESES, [A, B], { tokenizer, lowercase: true })).toBeCloseTo(twoLowerCased, 10);
  });

  it('smooths the orders that have no match', () => {
    expect(corpusBleu(['a b x c y'], [['a b c d e f']], CASED)).toBeCloseTo(19.357693493908812, 10);
  });

  it.each(['', 'v w x y z', 'a b c'])('is 0 for "%s"', (hypothesis) => {
    expect(corpusBleu([hypothesis], [['a b c d']], CASED)).toBe(0);
  });

  it('refuses lists of unequal length', () => {
    expect(() => corpusBleu(['a'], [['a', 'b']], CASED)).toThrow(/1 translations but 2 references/);
  });
});

describe('evaluate', () => {
  it("gives sacreBLEU's chrF", () => {
    const lowerCased = evaluate({ hypotheses: HYPOTHESES, references: [A, B] }, { ...CASED, lowercase: true });
    expect(lowerCased.chrf.score).toBeCloseTo(64.72555222650882, 10);
    expect(evaluate({ hypotheses: HYPOTHESES, references: [A] }, CASED).chrf.score).toBeCloseTo(55.29995345701578, 10);
    expect(evaluate({ hypotheses: [''], references: [['a']] }, CASED).chrf.score).toBe(0);
  });

  it('lets the first reference win a tie in chrF', () => {
    const score = (...tied) =>
      evaluate({ hypotheses: ['ab', 'x'], references: tied.map((text) => ['ab', text]) }, CASED).chrf.score;
    expect([score('y', 'yyy'), score('yyy', 'y')]).toEqual([score('y'), score('yyy')]);
    expect(score('y')).toBeGreaterThan(score('yyy'));
  });

  it("gives sacreBLEU's p-values, within sampling error", () => {
    const spoil = (spoiled) => NUMBERED.map((text, line) => (spoiled(line) ? text.replace('c', 'x') : text));
    const [hypotheses, baseline] = [spoil((line) => line % 3 === 0), spoil((line) => line % 7 < 3)];
    const { bleu, chrf } = evaluate({ hypotheses, baseline, references: [NUMBERED] }, CASED);
    // From 20,000 samples. Our 1,000 have a standard error of 0.008.
    expect(Math.abs(bleu.pValue - 0.077)).toBeLessThan(0.025);
    expect(Math.abs(chrf.pValue - 0.0769)).toBeLessThan(0.025);
    expect(bleu.baselineScore).toBe(corpusBleu(baseline, [NUMBERED], CASED));
  });

  it('gives p = 1 for two identical systems', () => {
    const { bleu, chrf } = evaluate({ hypotheses: HYPOTHESES, baseline: HYPOTHESES, references: [A] }, CASED);
    expect([bleu.pValue, chrf.pValue]).toEqual([1, 1]);
  });

  it('warns of references without spaces, unless they are split', () => {
    const warnings = (text, name) =>
      evaluate({ hypotheses: [text], references: [[text]] }, { ...CASED, tokenizer: BLEU_TOKENIZERS[name] }).warnings;
    expect(warnings('我们明天去北京。', '13a')).toEqual([expect.stringContaining('--tokenize zh')]);
    expect(warnings('我们明天去北京。', 'zh')).toEqual([]);
    expect(warnings('我们 明天 去 北京 。', 'none')).toEqual([]);
    for (const text of ['พรุ่งนี้เราจะไปกรุงเทพ', 'ថ្ងៃស្អែកយើងទៅភ្នំពេញ', 'あしたは東京へいきましょう。']) {
      expect(warnings(text, '13a')).toEqual([expect.stringContaining('--tokenize char')]);
      expect(warnings(text, 'char')).toEqual([]);
    }
    expect(warnings('พรุ่งนี้ เรา จะ ไป กรุงเทพ', '13a')).toEqual([]);
  });

  it('warns of one output for nearly everything', () => {
    const warnings = (hypotheses) => evaluate({ hypotheses, references: [NUMBERED] }, CASED).warnings;
    expect(warnings(NUMBERED.map((text, line) => (line < 2 ? text : 'a b')))).toEqual([
      expect.stringContaining('Only 3 of 60 translations (5.0%)'),
    ]);
    expect(warnings(NUMBERED)).toEqual([]);
  });
});
