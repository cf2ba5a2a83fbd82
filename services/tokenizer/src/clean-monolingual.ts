import { cutToLength, tidy, type Limits } from './cleaning.ts';
import { SentenceSet } from './sentence-set.ts';

export interface MonolingualRules {
  readonly limits: Limits;
  readonly isReserved: (sentence: string) => boolean;
  readonly onDrop: (rule: string, sentence: string) => void;
}

/**
 * One language's distinct sentences: its files' lines, then its side of the pairs.
 * Only the files' losses are reported, since a pair's side is still there as part of the pair.
 */
export async function* cleanMonolingual(
  lines: AsyncIterable<string>,
  sidesOfPairs: AsyncIterable<string>,
  { limits, isReserved, onDrop }: MonolingualRules,
): AsyncIterable<string> {
  const seen = new SentenceSet();

  function keep(line: string, drop: MonolingualRules['onDrop']): string[] {
    const pieces = cutToLength(line, limits);
    return (pieces.length > 1 && isReserved(line) ? [line] : pieces).filter((piece) => {
      const rule = reasonToDrop(piece);
      if (rule) drop(rule, piece);
      return !rule;
    });
  }

  function reasonToDrop(sentence: string): string | undefined {
    if (!sentence) return 'blank';
    if (isReserved(sentence)) return 'in valid or test';
    return seen.add(sentence) ? undefined : 'repeated';
  }

  for await (const line of lines) for (const piece of keep(tidy(line), onDrop)) yield piece;
  for await (const line of sidesOfPairs) for (const piece of keep(line, () => {})) yield piece;
}
