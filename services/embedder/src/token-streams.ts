import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, type Shards } from '@macaronic/contracts';
import { readManifest, readTokenShard } from '@macaronic/formats';
import { loadTokenizer } from '@macaronic/subword';
import { SENTENCE_END, type TokenStream } from './word2vec.ts';

const BLOCK_LENGTH = 2 ** 18;
const MAX_DISTINCT_WORDS = 16_000_000;

export async function streamShards(store: ArtifactStore, shards: Shards): Promise<TokenStream> {
  const manifest = await readManifest(store, shards);
  const tokenizer = await loadTokenizer(store, manifest);
  return {
    tokens: Array.from({ length: tokenizer.size }, (_, id) => tokenizer.token(id)),
    async *blocks() {
      for (const entry of manifest.entries) yield joinSentences(await readTokenShard(store, entry));
    },
  };
}

function joinSentences(sentences: readonly Int32Array[]): Int32Array {
  const block = new Int32Array(sentences.reduce((sum, ids) => sum + ids.length + 1, 0)).fill(SENTENCE_END);
  let start = 0;
  for (const ids of sentences) {
    block.set(ids, start);
    start += ids.length + 1;
  }
  return block;
}

/** Splits the text once and keeps its ids in `folder`, so that an epoch only reads numbers. */
export async function streamWords(lines: AsyncIterable<string>, name: string, folder: string): Promise<TokenStream> {
  const ids = new Map<string, number>();
  const files: string[] = [];
  let block: number[] = [];
  const idOf = (word: string): number => {
    const known = ids.get(word);
    if (known !== undefined) return known;
    if (ids.size === MAX_DISTINCT_WORDS) {
      throw badInput(`${name} has more than the limit of ${ids.size} distinct words. Is it split into words?`);
    }
    // A copy, since a substring would keep the whole text around it in memory.
    ids.set(structuredClone(word), ids.size);
    return ids.size - 1;
  };
  const flush = async (): Promise<void> => {
    const file = join(folder, `${files.length}.ids`);
    await writeFile(file, Int32Array.from(block));
    files.push(file);
    block = [];
  };

  for await (const line of lines) {
    // Like word2vec and fastText, leave a no-break or thin space inside its word.
    const words = line.normalize().match(/[^ \t\v\f\r]+/g);
    if (!words) continue;
    for (const word of words) block.push(idOf(word));
    block.push(SENTENCE_END);
    if (block.length >= BLOCK_LENGTH) await flush();
  }
  await flush();
  return {
    tokens: [...ids.keys()],
    async *blocks() {
      for (const file of files) yield new Int32Array(new Uint8Array(await readFile(file)).buffer);
    },
  };
}
