import { isDeepStrictEqual } from 'node:util';
import { badInput, checkVersion } from '@macaronic/contracts';
import type { Casing } from './casing.ts';
import { isPlaceholderToken, SPECIAL_TOKENS } from './special.ts';
import { FINAL_SIGMA, SPACES, WORD } from './words.ts';

const VERSION = 1;

/** This is all that a tokenizer.json of ours says. */
export interface TokenizerData {
  /** These are the tokens, in the order of their ids. */
  readonly tokens: readonly string[];
  /** These are the merges, in the order in which they apply. */
  readonly merges: readonly (readonly [string, string])[];
  readonly lowercase: boolean;
  /** This says how each language cases its words. It is absent if the text is lower-cased. */
  readonly casing?: readonly Casing[];
}

interface TokenizerFile {
  normalizer?: unknown;
  pre_tokenizer?: unknown;
  model?: {
    macaronic_format?: number;
    macaronic_casing?: Casing[];
    vocab: Record<string, number>;
    merges: [string, string][];
  };
}

const replace = (pattern: string, content: string): object => ({
  type: 'Replace',
  pattern: { Regex: pattern },
  content,
});

const PRE_TOKENIZER = { type: 'Split', pattern: { Regex: WORD }, behavior: 'Isolated', invert: false };

/** Gives the normalisation of `splitWords` in Hugging Face's terms. */
function normalizer(lowercase: boolean): object {
  return {
    type: 'Sequence',
    normalizers: [
      { type: 'NFC' },
      ...(lowercase ? [replace(FINAL_SIGMA, 'ς'), { type: 'Lowercase' }] : []),
      replace(SPACES, ' '),
      { type: 'Strip', strip_left: true, strip_right: true },
      { type: 'Prepend', prepend: ' ' },
    ],
  };
}

/** Writes a tokenizer.json that Hugging Face's library can run too. */
export function writeTokenizerFile({ tokens, merges, lowercase, casing }: TokenizerData): string {
  return JSON.stringify({
    version: '1.0',
    truncation: null,
    padding: null,
    // Hugging Face looks for added tokens in raw text, so listing the special ones would let "</s>" end a sentence.
    added_tokens: [],
    normalizer: normalizer(lowercase),
    pre_tokenizer: PRE_TOKENIZER,
    post_processor: null,
    decoder: {
      type: 'Sequence',
      decoders: [
        replace([...SPECIAL_TOKENS, ...tokens.filter(isPlaceholderToken)].join('|'), ''),
        { type: 'ByteFallback' },
        { type: 'Fuse' },
        { type: 'Strip', content: ' ', start: 1, stop: 0 },
      ],
    },
    model: {
      type: 'BPE',
      // Hugging Face refuses an unknown key at the top level, but ignores one here.
      macaronic_format: VERSION,
      macaronic_casing: casing,
      byte_fallback: true,
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
      merges,
    },
  });
}

/** Refuses a file that we did not write, since its steps may be others than those that `Tokenizer` takes. */
export function readTokenizerFile(json: string): TokenizerData {
  const file = parse(json);
  const foreign = badInput('This tokenizer.json was not written by macaronic, or was edited. Restore the original.');
  if (file?.model?.macaronic_format === undefined) throw foreign;
  checkVersion('The tokenizer.json', file.model.macaronic_format, VERSION);
  const lowercase = [false, true].find((setting) => isDeepStrictEqual(file.normalizer, normalizer(setting)));
  if (lowercase === undefined || !isDeepStrictEqual(file.pre_tokenizer, PRE_TOKENIZER)) throw foreign;
  const tokens = Object.entries(file.model.vocab).sort(([, a], [, b]) => a - b);
  if (tokens.some(([, id], index) => id !== index)) throw foreign;
  return {
    tokens: tokens.map(([token]) => token),
    merges: file.model.merges,
    lowercase,
    casing: file.model.macaronic_casing,
  };
}

function parse(json: string): TokenizerFile | null {
  try {
    return JSON.parse(json) as TokenizerFile | null;
  } catch (error) {
    throw badInput(`The tokenizer.json is damaged (${(error as Error).message}). Restore the original.`, error);
  }
}
