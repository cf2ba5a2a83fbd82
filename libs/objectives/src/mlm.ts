// XLM's objectives (Lample and Conneau 2019), which train the encoder alone.
import type { EncoderSide, Example, Sequence } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';
import { encoderSide } from '@macaronic/transformer';
import type { Switching } from './switching.ts';

const PREDICTED_SHARE = 0.15;

/** The masked language model predicts the tokens that were masked in a sentence. */
export function mlm(sentence: ArrayLike<number>, switching: Switching): Example {
  return { encoder: maskSome(encoderSide(sentence), switching) };
}

/** The translation language model does the same on a sentence and its translation, whose positions restart. */
export function tlm(sentence: Int32Array, translation: Int32Array, switching: Switching): Example {
  const sides = [sentence, translation].map((tokens) => encoderSide(tokens));
  const join = (key: keyof Sequence): number[] => sides.flatMap((side) => Array.from(side[key]));
  return { encoder: maskSome({ ids: join('ids'), positions: join('positions') }, switching) };
}

/** Gives the mask 80% of the time, a random token 10% of the time, and the token itself 10% of the time. */
export function mask(token: number, switching: Switching): number {
  const draw = switching.random.uniform();
  return draw < 0.8 ? SPECIAL.mask : draw < 0.9 ? switching.randomToken(token) : token;
}

/** Rounding at random keeps the share exact on average. Every example predicts at least one token. */
function maskSome({ ids: original, positions }: Sequence, switching: Switching): EncoderSide {
  const { random } = switching;
  const ids = Int32Array.from(original);
  const candidates = [...ids.keys()].filter((place) => ids[place] !== SPECIAL.end);
  const count = Math.max(1, Math.floor(PREDICTED_SHARE * candidates.length + random.uniform()));
  const places = random
    .shuffle(candidates)
    .slice(0, count)
    .sort((a, b) => a - b);
  for (const place of places) ids[place] = mask(ids[place], switching);
  return { ids, positions, targets: { places, ids: places.map((place) => original[place]) } };
}
