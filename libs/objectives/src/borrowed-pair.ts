// A related language's pair is borrowed for the main pair by switching its source to the source language's words.
import type { Example } from '@macaronic/formats';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import type { Switching } from './switching.ts';

/** The other words stay, since a counterpart may be wrong, and the source language may share the word. */
const SWITCHED_SHARE = 0.9;

/** The encoder reads the source with nearly every word switched, and the decoder writes the real translation. */
export function borrowPair(source: Int32Array, target: Int32Array, switching: Switching): Example {
  const switched = switching
    .units(source)
    .flatMap((unit) => (switching.random.uniform() < SWITCHED_SHARE ? unit.translate() : unit.tokens));
  return { encoder: encoderSide(switched), decoder: decoderSide(target, switching.targetLanguage) };
}
