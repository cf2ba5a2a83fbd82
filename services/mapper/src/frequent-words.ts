import type { ArtifactStore } from '@macaronic/artifacts';
import type { Shards } from '@macaronic/contracts';
import { foldWord } from '@macaronic/corpus';
import { sampleText } from './sample-text.ts';

const SAMPLED_TOKENS = 20_000_000;

/** Gives the most frequent words that hold a letter, each in its most frequent case. */
export async function frequentWords(store: ArtifactStore, text: Shards, most: number): Promise<string[]> {
  const { tokenizer, shards } = await sampleText(store, text, SAMPLED_TOKENS);
  const counts = new Map<string, number>();
  for await (const shard of shards) {
    for (const ids of shard) {
      for (const { text: word, start } of tokenizer.words(ids)) {
        if (!tokenizer.isFixed(ids[start])) counts.set(word, (counts.get(word) ?? 0) + 1);
      }
    }
  }
  const spellings = new Map<string, string>();
  for (const [word] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (spellings.size === most) break;
    if (/\p{L}/u.test(word) && !spellings.has(foldWord(word))) spellings.set(foldWord(word), word);
  }
  return [...spellings.values()];
}
