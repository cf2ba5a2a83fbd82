import type { ArtifactStore } from '@macaronic/artifacts';
import {
  badInput,
  required,
  type Alignment,
  type Bitext,
  type Bitext_Files,
  type InputFile,
  type ParallelShards,
} from '@macaronic/contracts';
import { parseLinks, readLines, unescapeMoses, type Link } from '@macaronic/corpus';
import { readManifest, readText, readTokenShard } from '@macaronic/formats';
import { loadTokenizer } from '@macaronic/subword';
import { WordSplitter } from './word-splitter.ts';

export type WordPair<Word = string> = readonly [source: readonly Word[], target: readonly Word[]];

/** These turn the source's and the target's words into what a job works with. Their results may be remembered. */
type WordReaders<Word> = readonly ((text: string) => Word)[];

export const AS_TEXT: WordReaders<string> = [String, String];

export function readPairs<Word>(
  store: ArtifactStore,
  text: Bitext | undefined,
  readers: WordReaders<Word>,
): AsyncIterable<WordPair<Word>> {
  const { form } = required(text, 'text');
  return form.case === 'encoded'
    ? encodedPairs(store, form.value, readers)
    : pairsOfFiles(store, required(form.value, 'text'), readers);
}

export async function* readLinkedPairs<Word>(
  store: ArtifactStore,
  alignment: Alignment | undefined,
  readers: WordReaders<Word>,
): AsyncIterable<[WordPair<Word>, Link[]]> {
  const { text, links } = required(alignment, 'alignment');
  const lines = readText(store, required(links, 'links'));
  for await (const [pair, line] of zip(['The text', readPairs(store, text, readers)], ['its alignment', lines])) {
    yield [pair, parseLinks(line, 'The stored links')];
  }
}

export function linesOf(store: ArtifactStore, file: InputFile | undefined, encoding?: string): Named<string> {
  const { name, content } = required(file, 'file');
  return [name, readLines(store.open(required(content, 'content')), name, encoding)];
}

type Named<Item> = readonly [name: string, items: AsyncIterable<Item>];

/** Refuses unequal lengths, with both counts. */
export async function* zip<A, B>([firstName, first]: Named<A>, [secondName, second]: Named<B>): AsyncIterable<[A, B]> {
  const left = first[Symbol.asyncIterator]();
  const right = second[Symbol.asyncIterator]();
  let lefts = 0;
  let rights = 0;
  try {
    for (;;) {
      const a = await left.next();
      const b = await right.next();
      if (a.done && b.done) break;
      if (!a.done) lefts++;
      if (!b.done) rights++;
      if (!a.done && !b.done) yield [a.value, b.value];
    }
  } finally {
    await Promise.all([left.return?.(), right.return?.()]);
  }
  if (lefts !== rights) {
    throw badInput(
      `${firstName} has ${lefts} lines and ${secondName} has ${rights}. Each needs one line a pair, in the same order.`,
    );
  }
}

async function* pairsOfFiles<Word>(
  store: ArtifactStore,
  { source, target, encoding }: Bitext_Files,
  readers: WordReaders<Word>,
): AsyncIterable<WordPair<Word>> {
  // As in other aligners, a no-break space stays inside its word, so that their links and ours count alike.
  const split = (line: string): string[] =>
    unescapeMoses(line)
      .normalize()
      .match(/[^ \t\v\f\r]+/g) ?? [];
  for await (const lines of zip(linesOf(store, source, encoding), linesOf(store, target, encoding))) {
    yield [split(lines[0]).map(readers[0]), split(lines[1]).map(readers[1])];
  }
}

async function* encodedPairs<Word>(
  store: ArtifactStore,
  shards: ParallelShards,
  readers: WordReaders<Word>,
): AsyncIterable<WordPair<Word>> {
  const source = await readManifest(store, required(shards.source, 'source shards'));
  const vocabulary = required(source.tokenizer, 'tokenizer');
  const target = await readManifest(store, required(shards.target, 'target shards'), vocabulary);
  if (String(source.entries.map(({ rows }) => rows)) !== String(target.entries.map(({ rows }) => rows))) {
    throw badInput('The two sides are not cut at the same rows. Encode them in one request.');
  }
  const tokenizer = await loadTokenizer(store, source);
  const splitters = readers.map((read) => new WordSplitter(tokenizer, read));
  for (const [shard, entry] of source.entries.entries()) {
    const sources = await readTokenShard(store, entry);
    const targets = await readTokenShard(store, target.entries[shard]);
    for (const [row, ids] of sources.entries()) yield [splitters[0].split(ids), splitters[1].split(targets[row])];
  }
}
