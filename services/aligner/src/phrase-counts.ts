import type { PhrasePair } from '@macaronic/corpus';
import { MAX_PHRASE_WORDS, type SpanPair } from './phrases.ts';
import { Tally } from './tally.ts';
import { WordIds } from './word-ids.ts';
import { isFixed } from './word-splitter.ts';

/** A table is held whole by whatever uses it. */
export const MAX_PHRASE_PAIRS = 1_500_000;
/** A full table keeps this share of its pairs. */
const KEPT_SHARE = 0.75;

/** Frequent pairs rank above rare ones, and among equals short above long. */
export function rankOf(count: number, words: number): number {
  return count - words / 1000;
}

/**
 * Gives the places, ascending, of the pairs that a full table keeps. Of equal ranks, the later have had less time to
 * grow.
 */
export function survivors(ranks: Float64Array): number[] {
  const dropped = ranks.length - Math.floor(KEPT_SHARE * ranks.length);
  const sorted = ranks.toSorted();
  const bar = sorted[dropped - 1];
  let droppedAtBar = dropped - sorted.indexOf(bar);
  return [...ranks.keys()].filter((at) => {
    if (ranks[at] !== bar) return ranks[at] > bar;
    droppedAtBar--;
    return droppedAtBar < 0;
  });
}

/** Counts pairs of phrases, and forgets the rarest whenever it is full. */
export class PhraseCounts {
  /** A key is the source's ids, then the target's, each padded with zeros. */
  private readonly pairs: Tally;
  private readonly key = new Int32Array(2 * MAX_PHRASE_WORDS);

  constructor(
    capacity = MAX_PHRASE_PAIRS,
    private readonly ids = new WordIds(),
  ) {
    this.pairs = new Tally(2 * MAX_PHRASE_WORDS, capacity);
  }

  add(sourceWords: readonly string[], targetWords: readonly string[], spans: readonly SpanPair[]): void {
    const [source, target] = [sourceWords, targetWords].map((words) =>
      words.map((word) => (isFixed(word) ? -1 : this.ids.idOf(word))),
    );
    for (const span of spans) this.addIds(source, target, span);
  }

  /** Counts one pair of phrases, unless a word of it has the id −1. */
  addIds(source: readonly number[], target: readonly number[], span: SpanPair): void {
    const { key, pairs } = this;
    for (let at = 0; at < MAX_PHRASE_WORDS; at++) {
      key[at] = span[0] + at < span[1] ? source[span[0] + at] : 0;
      key[MAX_PHRASE_WORDS + at] = span[2] + at < span[3] ? target[span[2] + at] : 0;
      if (key[at] < 0 || key[MAX_PHRASE_WORDS + at] < 0) return;
    }
    if (pairs.size === pairs.capacity) this.prune();
    pairs.add(key, 1);
  }

  /** Gives the pairs with their relative frequencies, in order of first appearance. */
  *table(): Iterable<PhrasePair> {
    const { pairs } = this;
    const [sources, targets] = [0, MAX_PHRASE_WORDS].map((start) => {
      const phrases = new Tally(MAX_PHRASE_WORDS, pairs.size);
      const rows = new Int32Array(pairs.size).map((_, pair) =>
        phrases.add(pairs.key(pair).subarray(start, start + MAX_PHRASE_WORDS), pairs.sums[pair]),
      );
      return {
        text: (pair: number) => this.spell(phrases.key(rows[pair])),
        total: (pair: number) => phrases.sums[rows[pair]],
      };
    });
    for (let pair = 0; pair < pairs.size; pair++) {
      const count = pairs.sums[pair];
      const forward = count / sources.total(pair);
      const backward = count / targets.total(pair);
      yield { source: sources.text(pair), target: targets.text(pair), forward, backward, count };
    }
  }

  private spell(ids: Int32Array): string {
    let text = this.ids.words[ids[0]];
    for (let at = 1; ids[at] > 0; at++) text += ` ${this.ids.words[ids[at]]}`;
    return text;
  }

  private prune(): void {
    const { pairs } = this;
    const wordsOf = (pair: number): number => pairs.key(pair).reduce((sum, id) => sum + Math.sign(id), 0);
    pairs.keep(survivors(pairs.sums.map((count, pair) => rankOf(count, wordsOf(pair)))));
  }
}
