import type { TextTranslation } from '@macaronic/translator';
import type { Translation } from '../api/macaronic.d.ts';

/** A translation as the API and the server both give it. */
export function presented({ text, score, nBest, split, damaged, missedTerms }: TextTranslation): Translation {
  return { text, score, alternatives: nBest.slice(1), split, damaged, missedTerms };
}
