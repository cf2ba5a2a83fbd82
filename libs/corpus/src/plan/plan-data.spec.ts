import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Random } from '@macaronic/random';
import { afterAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { planData } from './plan-data.ts';
import { recipeText } from './recipe-text.ts';

const root = mkdtempSync(join(tmpdir(), 'macaronic-init-'));
afterAll(() => rmSync(root, { recursive: true }));

const EN_DE = { languages: { from: 'en', to: 'de' } };

/** The recipe for the files, and its notes. A list of names gives files of one line. */
async function init(files, hints = {}) {
  const folder = mkdtempSync(join(root, 'case-'));
  const entries = Array.isArray(files) ? files.map((name) => [name, 'text\n']) : Object.entries(files);
  for (const [name, content] of entries) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const plan = await planData(
    entries.map(([name]) => join(folder, name)),
    hints,
  );
  return { ...parse(recipeText(plan, folder, hints.encoding)), notes: plan.notes.join('\n') };
}

/** Texts from one seed have equally long lines. */
function text(seed, lines) {
  const random = new Random(seed);
  return Array.from({ length: lines }, () => `${'a'.repeat(1 + random.below(80))}\n`).join('');
}

describe('init', () => {
  it.each([
    ['europarl-v7.de-en.de', 'europarl-v7.de-en.en', 'de', 'en'],
    ['corpus_english_new.txt', 'corpus_german_new.txt', 'en', 'de'],
    ['en_news.txt', 'de_news.txt', 'en', 'de'],
    ['en/all.txt', 'de/all.txt', 'en', 'de'],
    ['train.es', 'train.hch', 'es', 'hch'],
    ['a.eng_Latn', 'a.pt-BR', 'eng_Latn', 'pt-BR'],
    ['a: #1, [x].no', 'a: #1, [x].sv', 'no', 'sv'],
  ])('pairs %s with %s', async (first, second, from, to) => {
    expect(await init([first, second])).toMatchObject({
      languages: [from, to],
      data: { parallel: { [from]: first, [to]: second } },
      notes: expect.stringContaining(`from ${from} to ${to}`),
    });
  });

  it.each([
    ['a.csv', 'id,German,English\n1,Ja,Yes', ['de', 'en']],
    ['a.jsonl', '{"translation": {"es": "Sí", "hch": "Hu"}}', ['es', 'hch']],
    [
      'a.tmx',
      '<tmx><tu><tuv lang="FR"><seg>a</seg></tuv><tuv lang="en-GB"><seg>b</seg></tuv></tu></tmx>',
      ['fr', 'en'],
    ],
    ['a.po', 'msgid ""\nmsgstr "Language: gn\\n"\nmsgid "a"\nmsgstr "b"', ['en', 'gn']],
    ['a.fi-sv.tsv', 'kyllä\tja visst', ['fi', 'sv']],
  ])('finds the languages of %s', async (name, content, languages) => {
    expect(await init({ [name]: content })).toMatchObject({ languages, data: { parallel: name } });
  });

  it('sorts a folder of files, and says what it leaves out', async () => {
    const { data, notes } = await init(
      {
        'README.md': 'text',
        'mono.de': 'a',
        'wiki.de': 'a',
        'train.tgt': 'a',
        'train.src': 'a',
        'more.tsv': 'Yes\tJa',
        'french.jsonl': '{"en": "a", "fr": "b"}',
        'glossary.tsv': 'a\tb',
        'dev/pairs.csv': 'en,de\na,b',
        'newstest2014-src.en.sgm': '<seg>a</seg>',
        'newstest2014-ref.de.sgm': '<seg>a</seg>',
        'test.fr': 'a',
        'valid.en': 'a',
      },
      { ...EN_DE, encoding: 'windows-1252' },
    );
    expect(data).toEqual({
      monolingual: { de: ['mono.de', 'wiki.de'] },
      parallel: ['more.tsv', { en: 'train.src', de: 'train.tgt' }],
      valid: 'dev/pairs.csv',
      test: { en: 'newstest2014-src.en.sgm', de: 'newstest2014-ref.de.sgm' },
      encoding: 'windows-1252',
    });
    const leftOut = [...notes.matchAll(/^Left out \S+\/(\S+):/gm)].map(([, name]) => name);
    expect(leftOut.sort()).toEqual(['README.md', 'french.jsonl', 'glossary.tsv', 'test.fr', 'valid.en']);
    expect(notes).toContain('Assumed that "Yes" is en');
  });

  it('tells translations from unrelated texts of as many lines', async () => {
    expect((await init({ 'a.en': text(1, 200), 'a.de': text(1, 200) })).data).toHaveProperty('parallel');
    const { data, notes } = await init({ 'a.en': text(1, 200), 'a.de': text(2, 200) });
    expect(data).toEqual({ monolingual: { en: 'a.en', de: 'a.de' } });
    expect(notes).toMatch(/do not translate each other.*unsupervised/s);
  });

  it('takes two nameless files in the order of --languages', async () => {
    expect((await init(['one.txt', 'two.txt'], EN_DE)).data).toEqual({ parallel: { en: 'one.txt', de: 'two.txt' } });
  });

  it('takes a name of two codes as one language when told to', async () => {
    const { data } = await init(['train.hi-en', 'train.en'], { languages: { from: 'hi-en', to: 'en' } });
    expect(data).toEqual({ parallel: { 'hi-en': 'train.hi-en', en: 'train.en' } });
  });

  it.each([
    [['one.txt', 'two.txt'], /name no language.*--languages/],
    [['a.en', 'a.de', 'a.fr'], /name en, de, fr, and a recipe needs two/],
    [['mono.en', 'test.en', 'test.de'], /no de text to train on/],
    [['train.hi-en', 'train.en'], /files\.\nAssumed.*\n.*train\.hi-en.*give --languages as the names spell them/],
    [{ 'train.en': 'a\n', 'train.de': 'a\nb\n' }, /has 1 lines, but .* has 2/],
    [{ 'a.en': text(1, 200), 'a.de': text(1, 199) }, /has 200 lines, but .* has 199/],
    [{ 'a.en': 'a', 'a.de': Buffer.of(0xfc) }, /a\.de, line 1: bytes/],
  ])('refuses what it cannot settle (%#)', async (files, message) => {
    await expect(init(files)).rejects.toMatchObject({ code: 'bad-input', message: expect.stringMatching(message) });
  });
});
