import type { Example } from '@macaronic/formats';
import type { Random } from '@macaronic/random';

/** What an objective may draw on, for sentences of one language. */
export interface Switching {
  readonly language: number;
  readonly random: Random;
  /** A draw from the token's lexicon row, or the token itself if it has none. */
  translate(token: number): number;
  randomToken(): number;
}

/** Makes an example from a sentence of at least one token. */
export type ObjectiveFunction = (sentence: Int32Array, switching: Switching) => Example;
