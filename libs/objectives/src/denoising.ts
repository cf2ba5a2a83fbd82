// The monolingual examples of unsupervised fine-tuning.
import type { Example } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import { shuffleLocally } from './noise.ts';
import type { Switching } from './objective.ts';

const [DROPPED, BLANKED] = [0.1, 0.1];

/** The trainer puts its own translation in place of the encoder's side. */
export function copy(sentence: Int32Array, { language }: Switching): Example {
  return { encoder: encoderSide(sentence), decoder: decoderSide(sentence, language) };
}

/** XLM's noise: shuffle within three places, drop a tenth of the tokens, and blank a tenth. */
export function denoise(sentence: Int32Array, { language, random }: Switching): Example {
  const noisy = shuffleLocally([...sentence], 3, random)
    .filter(() => random.uniform() >= DROPPED)
    .map((token) => (random.uniform() < BLANKED ? SPECIAL.mask : token));
  return { encoder: encoderSide(noisy), decoder: decoderSide(sentence, language) };
}
