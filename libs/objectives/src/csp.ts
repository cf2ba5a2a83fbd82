// Code-Switching Pre-training (Yang et al. 2020): translate part of a sentence word by word, and restore it.
import type { Example } from '@macaronic/formats';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import { chooseFragment, shuffleLocally } from './noise.ts';
import type { Switching, Unit } from './switching.ts';

/** As in the paper, the encoder reads the sentence with the fragment [u, v) switched, and the decoder restores it. */
export function cspSpan(sentence: Int32Array, switching: Switching): Example {
  const [u, v] = chooseFragment(sentence.length, switching.random);
  const fragment = switching.units(sentence, u, v).flatMap((unit) => replace(unit, switching));
  return {
    encoder: encoderSide([...sentence.subarray(0, u), ...fragment, ...sentence.subarray(v)]),
    decoder: decoderSide(sentence, switching.language, u, v),
  };
}

/** In our variant, after mRASP2, the decoder restores the whole sentence, so it also learns to start and to stop. */
export function cspSentence(sentence: Int32Array, switching: Switching): Example {
  const { random } = switching;
  const share = 0.3 + 0.7 * random.uniform();
  const switched = switching
    .units(sentence)
    .map((unit) => (random.uniform() < share ? replace(unit, switching) : unit.tokens));
  return {
    encoder: encoderSide(joined(shuffleLocally(switched, 3, random))),
    decoder: decoderSide(sentence, switching.language),
  };
}

/** Gives a translation 80% of the time, random tokens 10% of the time, and the tokens themselves 10% of the time. */
function replace(unit: Unit, switching: Switching): readonly number[] {
  const draw = switching.random.uniform();
  return draw < 0.8
    ? unit.translate()
    : draw < 0.9
      ? unit.tokens.map((token) => switching.randomToken(token))
      : unit.tokens;
}

/** This is several times as fast as `flat`. */
function joined(parts: readonly (readonly number[])[]): number[] {
  return ([] as number[]).concat(...parts);
}
