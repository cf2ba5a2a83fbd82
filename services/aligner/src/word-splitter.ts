import type { Tokenizer } from '@macaronic/subword';
import { Tally } from './tally.ts';

/** No word holds a tab, so one can mark those that stand for a placeholder. */
const FIXED = '\t';
const REMEMBERED_RUNS = 2 ** 18;

/** Such a word helps to align the others, but is part of no phrase, since it must never be switched. */
export function isFixed(word: string): boolean {
  return word.startsWith(FIXED);
}

/**
 * Splits encoded sentences into the tokenizer's words, each as `read` gives it. No word crosses a space, so the words
 * of each run of tokens between two spaces are found once, and remembered.
 */
export class WordSplitter<Word> {
  private readonly followsSpace: readonly boolean[];
  /** A run of one token has that token's id for its number. This numbers the others, by their start and last token. */
  private readonly longerRuns: Tally;
  private readonly key = new Int32Array(2);
  private readonly wordsByRun: (readonly Word[] | undefined)[];

  constructor(
    private readonly tokenizer: Tokenizer,
    private readonly read: (text: string) => Word,
    capacity = REMEMBERED_RUNS,
  ) {
    this.longerRuns = new Tally(2, capacity);
    this.followsSpace = Array.from({ length: tokenizer.size }, (_, id) => tokenizer.token(id).startsWith(' '));
    this.wordsByRun = Array.from({ length: tokenizer.size + capacity });
  }

  split(ids: Int32Array): Word[] {
    const { key, longerRuns, followsSpace, wordsByRun } = this;
    if (ids.length > longerRuns.capacity) return this.wordsOf(ids);
    if (longerRuns.size + ids.length > longerRuns.capacity) {
      longerRuns.keep([]);
      wordsByRun.fill(undefined, followsSpace.length);
    }
    const words: Word[] = [];
    for (let end = 0; end < ids.length;) {
      const start = end;
      let run = ids[end++];
      while (end < ids.length && !followsSpace[ids[end]]) {
        key[0] = run;
        key[1] = ids[end++];
        run = followsSpace.length + longerRuns.add(key, 1);
      }
      wordsByRun[run] ??= this.wordsOf(ids.subarray(start, end));
      for (const word of wordsByRun[run]!) words.push(word);
    }
    return words;
  }

  private wordsOf(ids: Int32Array): Word[] {
    const { tokenizer, read } = this;
    return tokenizer.words(ids).map(({ text, start }) => read(tokenizer.isFixed(ids[start]) ? FIXED + text : text));
  }
}
