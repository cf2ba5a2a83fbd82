// MASS (Song et al. 2019): CSP with a mask where the translations would be.
import type { Example } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import { mask } from './mlm.ts';
import { chooseFragment } from './noise.ts';
import type { Switching } from './switching.ts';

/** The encoder reads the sentence with the fragment [u, v) masked; the decoder restores it, blind to the masks. */
export function mass(sentence: Int32Array, switching: Switching): Example {
  const [u, v] = chooseFragment(sentence.length, switching.random);
  const masked = sentence.map((token, position) => (position >= u && position < v ? mask(token, switching) : token));
  const hidden = [...masked.keys()].filter((position) => masked[position] === SPECIAL.mask);
  return { encoder: { ...encoderSide(masked), hidden }, decoder: decoderSide(sentence, switching.language, u, v) };
}
