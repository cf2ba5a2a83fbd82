import type { Example } from '@macaronic/formats';
import type { Random } from '@macaronic/random';
import type { AlignedPhrases } from './aligned-phrases.ts';

/** A stretch of a sentence that is switched as one: a token, or a word or phrase that a lexicon knows. */
export interface Unit {
  readonly tokens: number[];
  /** A draw from its lexicon row, or its own tokens if it has none. */
  translate(): readonly number[];
}

/** What an objective may draw on, for sentences of one language. */
export interface Switching {
  readonly language: number;
  readonly random: Random;
  /** Cuts tokens `from` up to but not including `to`, by default all. */
  units(sentence: Int32Array, from?: number, to?: number): Unit[];
  /** A random token to stand in for `token`. A placeholder stays. */
  randomToken(token: number): number;
  /** The phrases of `sentence` that the phrase table finds in its `translation`. */
  phrases(sentence: Int32Array, translation: Int32Array): AlignedPhrases;
}

/** Every sentence has at least one token. Pairs come in either language's order, equally often. */
export interface Objective {
  readonly fromSentence?: (sentence: Int32Array, switching: Switching) => Example;
  readonly fromPair?: (sentence: Int32Array, translation: Int32Array, switching: Switching) => Example;
  /** Of the examples, when there are both kinds. */
  readonly pairShare?: number;
  /** Pairs come only with the source language first. */
  readonly forwardOnly?: boolean;
}
