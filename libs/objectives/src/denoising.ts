// The monolingual examples of unsupervised fine-tuning.
import type { Example } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import { shuffleLocally } from './noise.ts';
import type { Switching } from './switching.ts';

const DROPPED = 0.1;
const BLANKED = 0.1;

/** Gives the sentence on both sides. To back-translate, the trainer puts its own translation on the encoder's side. */
export function copy(sentence: Int32Array, { language }: Switching): Example {
  return { encoder: encoderSide(sentence), decoder: decoderSide(sentence, language) };
}

/** Restores a sentence from XLM's noise, which shuffles it locally, drops a tenth of its tokens and blanks a tenth. */
export function denoise(sentence: Int32Array, { language, random }: Switching): Example {
  const noisy = shuffleLocally([...sentence], 3, random)
    .filter(() => random.uniform() >= DROPPED)
    .map((token) => (random.uniform() < BLANKED ? SPECIAL.mask : token));
  return { encoder: encoderSide(noisy), decoder: decoderSide(sentence, language) };
}
