// Fine-tuning on switched sources (Song et al. 2019; mRASP), which teaches a model to carry target words over.
import type { Example } from '@macaronic/formats';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import { choosePhrases, replacePhrases } from './aligned-phrases.ts';
import type { Switching } from './switching.ts';

/** A glossary's terms are short. */
const MAX_PHRASE_WORDS = 2;
const MAX_SHARE = 0.4;

/** The encoder reads the source with a few phrases already translated, and the decoder writes the whole target. */
export function switchSource(source: Int32Array, target: Int32Array, switching: Switching): Example {
  const { words, phrases } = switching.phrases(source, target);
  const short = phrases.filter(({ first, end }) => end - first <= MAX_PHRASE_WORDS);
  const most = Math.ceil(MAX_SHARE * switching.random.uniform() * words.length);
  const chosen = choosePhrases(short, (replaced) => replaced <= most, switching.random);
  return {
    encoder: encoderSide(replacePhrases(source, words, chosen)),
    decoder: decoderSide(target, switching.targetLanguage),
  };
}
