// The section `embeddings` holds the settings of word2vec, whose vectors a lexicon is induced from.
import { EmbedRequestSchema, exactMessage, Word2VecSettingsSchema, type EmbedRequest } from '@macaronic/contracts';
import type { z } from 'zod';
import { integer, section, share } from '../keys.ts';

export const embeddingsSchema = section({
  dimensions: integer(2, 2048).describe('How many numbers each word2vec vector has.'),
  window: integer(1, 50).describe('How many tokens on each side of a token count as its context.'),
  negatives: integer(1, 100).describe('How many negative samples are drawn for each token.'),
  subsample: share.describe('Tokens that make up more than this share of the text are thinned out.'),
  minCount: integer(1).describe('A token that occurs less often than this gets no vector, and is never switched.'),
  epochs: integer(1).describe('How many passes word2vec makes over the text.'),
  threads: integer(0, 1024).describe('How many threads to use. 0 uses all cores. Only 1 gives the same vectors twice.'),
});

export type Embeddings = Required<z.infer<typeof embeddingsSchema>>;

/** On a million or two sub-words, longer training fits noise, and the two languages' spaces become less alike. */
export const EMBEDDING_DEFAULTS: Embeddings = {
  dimensions: 128,
  window: 4,
  negatives: 10,
  subsample: 2e-4,
  minCount: 5,
  epochs: 6,
  threads: 0,
};

/** Gives the request that trains word2vec on one language's text. */
export function toEmbedRequest(
  { threads, ...word2vec }: Embeddings,
  seed: number,
  corpus: EmbedRequest['corpus'],
): EmbedRequest {
  const settings = exactMessage(Word2VecSettingsSchema, { ...word2vec, seed });
  return exactMessage(EmbedRequestSchema, { corpus, settings, threads });
}
