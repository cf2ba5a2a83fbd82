import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Shards } from '@macaronic/contracts';
import { foldWord, readManifest, readTokenShard } from '@macaronic/formats';
import { Tokenizer } from '@macaronic/subword';

/** Shards are shuffled, so the first of them are a fair sample. */
const SAMPLED_TOKENS = 20_000_000;

/** The most frequent words that hold a letter, each in its most frequent case. */
export async function frequentWords(store: ArtifactStore, text: Shards, most: number): Promise<string[]> {
  const manifest = await readManifest(store, text);
  const tokenizer = Tokenizer.fromJson(
    new TextDecoder().decode(await store.read(required(manifest.tokenizer, 'tokenizer'))),
  );
  const counts = new Map<string, number>();
  let tokens = 0;
  for (const entry of manifest.entries) {
    for (const ids of await readTokenShard(store, entry)) {
      for (const { text: word, start } of tokenizer.words(ids)) {
        if (!tokenizer.isFixed(ids[start])) counts.set(word, (counts.get(word) ?? 0) + 1);
      }
    }
    if ((tokens += entry.tokens) >= SAMPLED_TOKENS) break;
  }
  const spellings = new Map<string, string>();
  for (const [word] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (spellings.size === most) break;
    if (/\p{L}/u.test(word) && !spellings.has(foldWord(word))) spellings.set(foldWord(word), word);
  }
  return [...spellings.values()];
}
