import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, Objective, required, type Material, type ShardManifest_Entry } from '@macaronic/contracts';
import { readLexicon, readManifest, readTokenShard, type Example } from '@macaronic/formats';
import { Random } from '@macaronic/random';
import { loadTokenizer } from '@macaronic/subword';
import { cspSentence, cspSpan } from './csp.ts';
import type { ObjectiveFunction } from './objective.ts';
import { createSwitching } from './switching.ts';

const OBJECTIVES = new Map<Objective, ObjectiveFunction>([
  [Objective.CSP_SPAN, cspSpan],
  [Objective.CSP_SENTENCE, cspSentence],
]);

export interface Made {
  readonly examples: { readonly sentence: Int32Array; readonly example: Example }[];
  tooLong: number;
}

/** The examples of shard `index`: about `tokens` tokens in equal shares of the languages, or with 0 every sentence. */
export async function makeExamples(
  store: ArtifactStore,
  material: Material,
  index: number,
  tokens: number,
): Promise<Made> {
  const objective = OBJECTIVES.get(material.objective);
  if (!objective) throw badInput('The request names no known objective.');
  const vocabulary = required(material.vocabulary, 'vocabulary');
  const tokenizer = await loadTokenizer(store, vocabulary);
  const made: Made = { examples: [], tooLong: 0 };
  for (const [language, sources] of material.languages.entries()) {
    const text = required(sources.text, 'text');
    if (text.rows === 0) throw badInput('One of the languages has no text to pre-train on.');
    const { entries } = await readManifest(store, text, vocabulary.tokenizer);
    const lexicon = await readLexicon(store, required(sources.lexicon, 'lexicon'));
    const switching = createSwitching(language, lexicon, tokenizer, new Random(material.seed, index, language));
    const meanLength = entries.reduce((sum, entry) => sum + entry.tokens, 0) / text.rows + 1;
    const count = tokens === 0 ? text.rows : Math.ceil(tokens / material.languages.length / meanLength);
    for (const sentence of await readAround(store, entries, (index * count) % text.rows, count)) {
      if (sentence.length >= material.maxTokens) made.tooLong++;
      else if (sentence.length > 0) made.examples.push({ sentence, example: objective(sentence, switching) });
    }
  }
  return made;
}

/** `count` sentences from row `first` on, starting over at the end of the text. */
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
