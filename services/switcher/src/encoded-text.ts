import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, type ShardManifest_Entry, type Shards, type Vocabulary } from '@macaronic/contracts';
import { readManifest, readTokenShard } from '@macaronic/formats';

/** One language's sentences as token ids, read a shard at a time. */
export interface EncodedText {
  readonly rows: number;
  /** The mean number of tokens in a sentence, counting its end token. */
  readonly meanLength: number;
  /** Reads `count` sentences from row `first` on, starting over at the end of the text. */
  read(first: number, count: number): Promise<Int32Array[]>;
}

/** Refuses a text that is empty, or that another vocabulary encoded. */
export async function openText(
  store: ArtifactStore,
  text: Shards | undefined,
  vocabulary: Vocabulary,
): Promise<EncodedText> {
  if (!text?.rows) throw badInput('One of the languages has no text to make examples from.');
  const { entries } = await readManifest(store, text, vocabulary.tokenizer);
  return {
    rows: text.rows,
    meanLength: entries.reduce((sum, entry) => sum + entry.tokens, 0) / text.rows + 1,
    read: (first, count) => readAround(store, entries, first % text.rows, count),
  };
}

async function readAround(
  store: ArtifactStore,
  entries: ShardManifest_Entry[],
  first: number,
  count: number,
): Promise<Int32Array[]> {
  const sentences: Int32Array[] = [];
  const shards = new Map<ShardManifest_Entry, Int32Array[]>();
  for (let index = 0, skip = first; sentences.length < count; index++) {
    const entry = entries[index % entries.length];
    if (skip < entry.rows) {
      const shard = shards.get(entry) ?? (await readTokenShard(store, entry));
      shards.set(entry, shard);
      for (const sentence of shard.slice(skip, skip + count - sentences.length)) sentences.push(sentence);
    }
    skip = Math.max(0, skip - entry.rows);
  }
  return sentences;
}
