// Alternating Language Modeling (Yang et al. 2020): a masked language model of sentences that change language.
import type { Example } from '@macaronic/formats';
import { choosePhrases, replacePhrases } from './aligned-phrases.ts';
import { mlm } from './mlm.ts';
import type { Switching } from './switching.ts';

/** Fewer than this share of a sentence's words are replaced. */
const MAX_SHARE = 0.3;

/** `major` gives most of the sample, and `minor`, its translation, gives the counterparts of some phrases. */
export function alm(major: Int32Array, minor: Int32Array, switching: Switching): Example {
  const { words, phrases } = switching.phrases(major, minor);
  const chosen = choosePhrases(phrases, (replaced) => replaced / words.length < MAX_SHARE, switching.random);
  return mlm(replacePhrases(major, words, chosen), switching);
}
