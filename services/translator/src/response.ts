import type { TextTranslation } from './translator.ts';

/** This is what the server and the TypeScript API tell a caller about one translation. */
export interface TranslationResponse extends Pick<
  TextTranslation,
  'text' | 'score' | 'split' | 'flags' | 'missedTerms' | 'confidence' | 'origin'
> {
  /** This is the rest of the n-best list, best first. */
  readonly alternatives: TextTranslation['nBest'];
  /** This says the same as the flag "placeholder". */
  readonly damaged: boolean;
}

/** Keeps the public part of a translation. */
export function toResponse(translation: TextTranslation): TranslationResponse {
  const { text, score, nBest, split, flags, missedTerms, confidence, origin } = translation;
  return {
    text,
    score,
    alternatives: nBest.slice(1),
    split,
    damaged: flags.includes('placeholder'),
    missedTerms,
    flags,
    confidence,
    origin,
  };
}

/** Gives the object that `translate --json` prints. */
export function toJsonLine({
  text,
  confidence,
  flags,
  origin,
}: Pick<TextTranslation, 'text' | 'confidence' | 'flags' | 'origin'>): object {
  return { text, confidence, flags, origin };
}
