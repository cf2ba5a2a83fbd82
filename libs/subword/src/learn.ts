import { badInput } from '@macaronic/contracts';
import type { Lines } from '@macaronic/formats';
import { placeholderOf, protect } from '@macaronic/text';
import { CAPITALISED, IN_CAPITALS, isCaseMark, markCase } from './case-marks.ts';
import { learnCasing, showsCase } from './casing.ts';
import { GAP, learnMerges } from './merges.ts';
import { preparerOf, type Preparation, type TextSettings } from './preparation.ts';
import { RESERVED_TOKENS, placeholderTokens } from './special.ts';
import { writeTokenizerFile } from './tokenizer-file.ts';
import { splitWords } from './words.ts';

/** Bytes and special tokens take 260, and a few characters must fit beside them. */
export const MIN_VOCABULARY_SIZE = 300;
/** A script of thousands of characters must leave room for merges. Its rarest ones fall back to bytes. */
const MAX_ALPHABET_SHARE = 0.75;
const MAX_PLACEHOLDER_TOKENS = 16;
/** A model cannot learn where to put a placeholder that it sees less often. */
const MIN_PLACEHOLDER_USES = 10;
/** From version 2 of the text rules on, training teaches a model this many placeholders, whatever its text holds. */
export const TAUGHT_PLACEHOLDERS = 3;

type Counts = Map<string, number>;

export interface VocabularyOptions {
  readonly size: number;
  readonly lowercase: boolean;
  /** There is one for each language. */
  readonly preparation?: readonly Preparation[];
  readonly textVersion?: number;
  /** Words are spelled in lower case, with a mark for their capitals. */
  readonly caseMarks?: boolean;
}

interface Counted {
  /** `inner` leaves out a sentence's first word. */
  readonly words: Map<string, { count: number; inner: number }>;
  readonly lines: number;
}

/**
 * Learns a vocabulary of at most `size` tokens, and returns its tokenizer.json.
 *
 * @param samples The text of each language. They weigh the same, however many lines each has.
 */
export async function learnTokenizer(
  samples: readonly Lines[],
  { size, lowercase, preparation = [], textVersion = 1, caseMarks = false }: VocabularyOptions,
): Promise<string> {
  if (size < MIN_VOCABULARY_SIZE) {
    throw badInput(
      `A vocabulary size of ${size} is too small: bytes and special tokens take ${RESERVED_TOKENS.length}. ` +
        `Use at least ${MIN_VOCABULARY_SIZE}.`,
    );
  }
  const settings = { lowercase, textVersion };
  const counted = await Promise.all(samples.map((sample, id) => countWords(sample, preparation[id], settings)));
  // The first version knew only the case rules that most languages share.
  const languages = samples.map((_, id) => (textVersion > 1 && preparation.at(id)?.language) || '');
  const marks = caseMarks && !lowercase ? [CAPITALISED, IN_CAPITALS] : [];
  const words = weighEqually(counted, (word, id) => (marks.length > 0 ? markCase(word, languages[id])[0] : word));
  const room = size - RESERVED_TOKENS.length - marks.length;
  const used = countPlaceholders(counted, Math.min(MAX_PLACEHOLDER_TOKENS, Math.floor(room / 10)));
  const placeholders = placeholderTokens(Math.max(used, textVersion > 1 ? TAUGHT_PLACEHOLDERS : 0));
  const alphabet = chooseAlphabet(words, Math.floor((room - placeholders.length) * MAX_ALPHABET_SHARE));
  const tokens = [...RESERVED_TOKENS, ...marks, ...alphabet];
  const ids = new Map(tokens.map((token, id) => [token, id]));
  const { symbols, weights } = spell(textVersion > 1 ? withDigitsApart(words) : words, ids);
  const merges: [string, string][] = [];
  for (const [left, right] of learnMerges(symbols, weights, tokens.length)) {
    merges.push([tokens[left], tokens[right]]);
    tokens.push(tokens[left] + tokens[right]);
    if (tokens.length === size - placeholders.length) break;
  }
  const casing = lowercase
    ? undefined
    : counted.map((sample, id) =>
        learnCasing(
          Array.from(sample.words, ([word, { inner }]) => [word, inner] as const),
          languages[id],
        ),
      );
  return writeTokenizerFile({ tokens: [...tokens, ...placeholders], merges, lowercase, casing });
}

function countPlaceholders(counted: readonly Counted[], limit: number): number {
  const uses = (placeholder: string): number =>
    counted.reduce(
      (sum, { words }) => sum + (words.get(placeholder)?.count ?? 0) + (words.get(` ${placeholder}`)?.count ?? 0),
      0,
    );
  let placeholders = 0;
  while (placeholders < limit && uses(placeholderOf(placeholders)) >= MIN_PLACEHOLDER_USES) placeholders++;
  return placeholders;
}

/** Scaling the smaller sample up, rather than cutting the larger one down, wastes no text. */
function weighEqually(counted: readonly Counted[], formOf: (word: string, languageId: number) => string): Counts {
  const mostLines = Math.max(...counted.map(({ lines }) => lines));
  const total: Counts = new Map();
  for (const [id, { words, lines }] of counted.entries()) {
    for (const [word, { count }] of words) add(total, formOf(word, id), Math.round((count * mostLines) / lines));
  }
  return total;
}

/** Keeps merges from joining the digits of a number. A model copies one digit at a time far better than rare groups. */
function withDigitsApart(words: Counts): Counts {
  const apart: Counts = new Map();
  for (const [word, count] of words) {
    const parts = /^ ?\p{Nd}/u.test(word) ? word.match(/ ?\p{Nd}|\P{Nd}+/gu)! : [word];
    for (const part of parts) add(apart, part, count);
  }
  return apart;
}

async function countWords(
  sample: Lines,
  preparation: Preparation | undefined,
  settings: TextSettings,
): Promise<Counted> {
  const { lowercase, textVersion } = settings;
  const preparer = preparerOf(preparation, settings);
  const words: Counted['words'] = new Map();
  let lines = 0;
  for await (const line of sample) {
    lines++;
    splitWords(preparer.prepare(protect(line, textVersion).text), lowercase).forEach((word, index, all) => {
      if (!words.has(word)) words.set(word, { count: 0, inner: 0 });
      const entry = words.get(word)!;
      entry.count++;
      if (!lowercase && showsCase(all[index - 1])) entry.inner++;
    });
  }
  return { words, lines };
}

/** Gives the characters that occur twice or more, most frequent first. */
function chooseAlphabet(words: Counts, limit: number): string[] {
  const characters: Counts = new Map();
  for (const [word, count] of words) for (const character of word) add(characters, character, count);
  return [...characters]
    .filter(([character, count]) => count >= 2 && !/\p{Surrogate}/u.test(character) && !isCaseMark(character))
    .sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1))
    .slice(0, limit)
    .map(([character]) => character);
}

/** Lays the words out as `learnMerges` takes them. */
function spell(words: Counts, ids: ReadonlyMap<string, number>): { symbols: Int32Array; weights: Float64Array } {
  let length = 1;
  for (const word of words.keys()) length += word.length + 1;
  const symbols = new Int32Array(length).fill(GAP);
  const weights = new Float64Array(length);
  let place = 1;
  for (const [word, count] of words) {
    for (const character of word) {
      symbols[place] = ids.get(character) ?? GAP;
      weights[place++] = count;
    }
    place++;
  }
  return { symbols, weights };
}

function add(counts: Counts, key: string, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
