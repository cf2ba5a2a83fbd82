import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Shards } from '@macaronic/contracts';
import { readManifest, readTokenShard } from '@macaronic/formats';
import { Tokenizer } from '@macaronic/subword';

/** The first shards, up to about `tokens`. Shards are shuffled, so they are a fair sample. */
export async function sampleText(
  store: ArtifactStore,
  text: Shards,
  tokens: number,
): Promise<{ tokenizer: Tokenizer; shards: AsyncIterable<Int32Array[]> }> {
  const manifest = await readManifest(store, text);
  const json = new TextDecoder().decode(await store.read(required(manifest.tokenizer, 'tokenizer')));
  async function* shards(): AsyncIterable<Int32Array[]> {
    let read = 0;
    for (const entry of manifest.entries) {
      yield await readTokenShard(store, entry);
      if ((read += entry.tokens) >= tokens) return;
    }
  }
  return { tokenizer: Tokenizer.fromJson(json), shards: shards() };
}
