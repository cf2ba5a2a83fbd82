import type { TextTranslation } from './translator.ts';

/** This is what the server and the TypeScript API tell a caller about one translation. */
export interface TranslationResponse extends Pick<
  TextTranslation,
  'text' | 'score' | 'split' | 'damaged' | 'missedTerms'
> {
  /** This is the rest of the n-best list, best first. */
  readonly alternatives: TextTranslation['nBest'];
}

/** Keeps the public part of a translation. */
export function toResponse({ text, score, nBest, split, damaged, missedTerms }: TextTranslation): TranslationResponse {
  return { text, score, alternatives: nBest.slice(1), split, damaged, missedTerms };
}
