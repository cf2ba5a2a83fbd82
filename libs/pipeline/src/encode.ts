import {
  required,
  TokenizerService,
  type Corpus,
  type ParallelText,
  type Shards,
  type Text,
} from '@macaronic/contracts';
import type { System } from './system.ts';

const jobs = TokenizerService.method;

export function monolingualTexts({ sourceMonolingual, targetMonolingual }: Corpus): Text[] {
  return [sourceMonolingual, targetMonolingual].filter((text) => text !== undefined);
}

/** By language. */
export function encodeMonolingual(system: System): Promise<Shards[]> {
  const texts = monolingualTexts(system.corpus);
  return Promise.all(
    texts.map((text, language) => encodeText(system, system.settings.languages[language], text, language)),
  );
}

/** `language` is 0 for the source language, and 1 for the target language. */
async function encodeText(system: System, what: string, text: Text, language: number): Promise<Shards> {
  const request = { vocabulary: system.vocabulary, texts: [text], firstLanguage: language };
  return (await system.run(`encode ${what}`, jobs.encode, request)).sides[0];
}

export async function encodePairs(
  system: System,
  what: string,
  pairs: ParallelText,
): Promise<{ source: Shards; target: Shards }> {
  const texts = [pairs.source, pairs.target].map((text) => required(text, 'text'));
  const [source, target] = (await system.run(`encode ${what}`, jobs.encode, { vocabulary: system.vocabulary, texts }))
    .sides;
  return { source, target };
}
