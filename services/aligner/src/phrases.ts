import type { Link } from '@macaronic/corpus';

export const MAX_PHRASE_WORDS = 4;

/** Each end is just past the last word. */
export type SpanPair = readonly [sourceStart: number, sourceEnd: number, targetStart: number, targetEnd: number];

/** Infinity would make every place a float, which is slow to index with. */
const NO_WORD = 2 ** 29;

/**
 * For each word of one side, this holds the first and the last word to which it is linked. If it is free, the
 * first lies beyond every sentence, and the last is −1.
 */
export interface Extents {
  readonly first: number[];
  readonly last: number[];
}

export function extentsOf(links: readonly Link[], side: number, length: number): Extents {
  const first = Array<number>(length).fill(NO_WORD);
  const last = Array<number>(length).fill(-1);
  for (const link of links) {
    const word = link[side];
    const other = link[1 - side];
    first[word] = Math.min(first[word], other);
    last[word] = Math.max(last[word], other);
  }
  return { first, last };
}

/** Gives all pairs of short phrases with a link between them and none that leads out of either (Koehn et al. 2003). */
export function consistentPhrases(links: readonly Link[], sourceLength: number, targetLength: number): SpanPair[] {
  const source = extentsOf(links, 0, sourceLength);
  const target = extentsOf(links, 1, targetLength);
  const isFree = (word: number): boolean => target.last[word] === -1;
  const pairs: SpanPair[] = [];
  for (let start = 0; start < sourceLength; start++) {
    let low = Infinity;
    let high = -1;
    for (let end = start + 1; end <= Math.min(sourceLength, start + MAX_PHRASE_WORDS); end++) {
      low = Math.min(low, source.first[end - 1]);
      high = Math.max(high, source.last[end - 1]);
      let consistent = high >= 0 && high - low < MAX_PHRASE_WORDS;
      for (let word = low; consistent && word <= high; word++) {
        consistent = target.first[word] >= start && target.last[word] < end;
      }
      if (!consistent) continue;
      // The target phrase may also take in free words at either end.
      for (let from = low; high - from < MAX_PHRASE_WORDS && (from === low || isFree(from)); from--) {
        for (let to = high; to - from < MAX_PHRASE_WORDS && (to === high || isFree(to)); to++) {
          pairs.push([start, end, from, to + 1]);
        }
      }
    }
  }
  return pairs;
}
