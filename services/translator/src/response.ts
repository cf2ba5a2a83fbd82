import type { TextTranslation } from './translator.ts';

/** This is what the server and the TypeScript API tell a caller about one translation. */
export interface TranslationResponse extends Pick<
  TextTranslation,
  'text' | 'score' | 'split' | 'flags' | 'missedTerms'
> {
  /** This is the rest of the n-best list, best first. */
  readonly alternatives: TextTranslation['nBest'];
  /** This says the same as the flag "placeholder". */
  readonly damaged: boolean;
}

/** Keeps the public part of a translation. */
export function toResponse({ text, score, nBest, split, flags, missedTerms }: TextTranslation): TranslationResponse {
  return {
    text,
    score,
    alternatives: nBest.slice(1),
    split,
    damaged: flags.includes('placeholder'),
    missedTerms,
    flags,
  };
}

/**
 * Gives the object that `translate --json` prints. Its confidence is the mean probability of the translation's tokens.
 * That is 1 for a text that needs no model, and 0 for one that the model cannot read.
 */
export function toJsonLine({ text, score, flags }: TextTranslation): object {
  return { text, confidence: flags.includes('unreadable') ? 0 : Math.exp(score), flags, origin: 'model' };
}
