import type { Tokenizer } from '@macaronic/subword';
import { batchByLength } from './batches.ts';
import { search, type SearchSettings, type StepDecoder } from './search.ts';

/** Source tokens times the beam. */
const BATCH_TOKENS = 4096;
const SENTENCE_END = /[.!?;。！？；]$/u;

export interface TranslatedLines {
  readonly lines: string[];
  /** The indices of the lines that were too long for the model, and were translated in pieces. */
  readonly split: number[];
}

/** One output line for each input line; a blank line stays empty. */
export function translateLines(
  decoder: StepDecoder,
  tokenizer: Tokenizer,
  lines: readonly string[],
  settings: SearchSettings,
): TranslatedLines {
  // Half the position table leaves room for a translation that is longer than its source.
  const maxTokens = Math.floor(settings.positions / 2);
  const pieces = lines.map((line) =>
    cut(tokenizer.encode(line), maxTokens, tokenizer).map((source) => ({ source, output: [] as number[] })),
  );
  for (const batch of batchByLength(pieces.flat(), ({ source }) => source.length + 1, BATCH_TOKENS / settings.beam)) {
    const sources = batch.map(({ source }) => source);
    search(decoder, sources, settings).forEach(({ tokens }, index) => (batch[index].output = tokens));
  }
  return {
    // Byte tokens can spell a line break, which would shift every later line.
    lines: pieces.map((line) => tokenizer.decode(line.flatMap(({ output }) => output)).replace(/[\r\n]+/g, ' ')),
    split: [...pieces.keys()].filter((index) => pieces[index].length > 1),
  };
}

/** Cuts after the last sentence that fits, else before the last word that does, else anywhere. */
function cut(ids: number[], maxTokens: number, tokenizer: Tokenizer): number[][] {
  const pieces: number[][] = [];
  for (let start = 0; start < ids.length; start += pieces[pieces.length - 1].length) {
    const tokens = ids.slice(start, start + maxTokens + 1).map((id) => tokenizer.token(id));
    const startsWord = (token: string): boolean => token.startsWith(' ');
    const lengths = [
      tokens.length <= maxTokens ? tokens.length : 0,
      tokens.findLastIndex((token, index) => index > 0 && startsWord(token) && SENTENCE_END.test(tokens[index - 1])),
      tokens.findLastIndex(startsWord),
    ];
    pieces.push(ids.slice(start, start + (lengths.find((length) => length > 0) ?? maxTokens)));
  }
  return pieces;
}
