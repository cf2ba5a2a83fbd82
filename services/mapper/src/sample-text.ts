import type { ArtifactStore } from '@macaronic/artifacts';
import { type Shards } from '@macaronic/contracts';
import { readManifest, readTokenShard } from '@macaronic/formats';
import { loadTokenizer, type Tokenizer } from '@macaronic/subword';

/** Gives the first shards, up to about `tokens`. Shards are shuffled, so they are a fair sample. */
export async function sampleText(
  store: ArtifactStore,
  text: Shards,
  tokens: number,
): Promise<{ tokenizer: Tokenizer; shards: AsyncIterable<Int32Array[]> }> {
  const manifest = await readManifest(store, text);
  async function* shards(): AsyncIterable<Int32Array[]> {
    let read = 0;
    for (const entry of manifest.entries) {
      yield await readTokenShard(store, entry);
      read += entry.tokens;
      if (read >= tokens) return;
    }
  }
  return { tokenizer: await loadTokenizer(store, manifest), shards: shards() };
}
