import { badInput } from '@macaronic/contracts';
import type { Lines } from '@macaronic/formats';
import { GAP, learnMerges } from './merges.ts';
import { RESERVED_TOKENS } from './special.ts';
import { writeTokenizerFile } from './tokenizer-file.ts';
import { splitWords } from './words.ts';

export const MIN_VOCABULARY_SIZE = 300;
/** A script of thousands of characters must leave room for merges. Its rarest ones fall back to bytes. */
const MAX_ALPHABET_SHARE = 0.75;

type Counts = Map<string, number>;

/**
 * Learns a vocabulary of at most `size` tokens, and returns its tokenizer.json.
 *
 * @param samples One a language. They weigh the same, however many lines each has.
 */
export async function learnTokenizer(
  samples: readonly Lines[],
  { size, lowercase }: { size: number; lowercase: boolean },
): Promise<string> {
  if (size < MIN_VOCABULARY_SIZE) {
    throw badInput(
      `A vocabulary size of ${size} is too small: bytes and special tokens take ${RESERVED_TOKENS.length}. ` +
        `Use at least ${MIN_VOCABULARY_SIZE}.`,
    );
  }
  const words = await countEqually(samples, lowercase);
  const alphabet = chooseAlphabet(words, Math.floor((size - RESERVED_TOKENS.length) * MAX_ALPHABET_SHARE));
  const tokens = [...RESERVED_TOKENS, ...alphabet];
  const { symbols, weights } = spell(words, new Map(tokens.map((token, id) => [token, id])));
  const merges: [string, string][] = [];
  for (const [left, right] of learnMerges(symbols, weights, tokens.length)) {
    merges.push([tokens[left], tokens[right]]);
    if (tokens.push(tokens[left] + tokens[right]) === size) break;
  }
  return writeTokenizerFile({ tokens, merges, lowercase });
}

/** Scaling the smaller sample up, rather than cutting the larger one down, wastes no text. */
async function countEqually(samples: readonly Lines[], lowercase: boolean): Promise<Counts> {
  const counted = await Promise.all(samples.map((sample) => countWords(sample, lowercase)));
  const mostLines = Math.max(...counted.map(({ lines }) => lines));
  const total: Counts = new Map();
  for (const { words, lines } of counted) {
    for (const [word, { count }] of words) add(total, word, Math.round((count * mostLines) / lines));
  }
  return total;
}

async function countWords(
  sample: Lines,
  lowercase: boolean,
): Promise<{ words: Map<string, { count: number }>; lines: number }> {
  const words = new Map<string, { count: number }>();
  let lines = 0;
  for await (const line of sample) {
    lines++;
    for (const word of splitWords(line, lowercase)) {
      const entry = words.get(word);
      if (entry) entry.count++;
      else words.set(word, { count: 1 });
    }
  }
  return { words, lines };
}

/** The characters that occur twice or more, most frequent first. */
function chooseAlphabet(words: Counts, limit: number): string[] {
  const characters: Counts = new Map();
  for (const [word, count] of words) for (const character of word) add(characters, character, count);
  return [...characters]
    .filter(([character, count]) => count >= 2 && !/\p{Surrogate}/u.test(character))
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
