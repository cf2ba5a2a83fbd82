// Code-Switching Pre-training (Yang et al. 2020): translate part of a sentence word by word, and restore it.
import type { Example } from '@macaronic/formats';
import type { Random } from '@macaronic/random';
import { decoderSide, encoderSide } from '@macaronic/transformer';
import type { Switching } from './objective.ts';

/** The paper's objective. The encoder reads the sentence with the fragment [u, v) switched; the decoder restores it. */
export function cspSpan(sentence: Int32Array, switching: Switching): Example {
  const [u, v] = chooseFragment(sentence.length, switching.random);
  const switched = sentence.map((token, position) =>
    position >= u && position < v ? replace(token, switching) : token,
  );
  return { encoder: encoderSide(switched), decoder: decoderSide(sentence, switching.language, u, v) };
}

/** Our variant, after mRASP2. The decoder restores the whole sentence, so it also learns to start and to stop. */
export function cspSentence(sentence: Int32Array, switching: Switching): Example {
  const { random } = switching;
  const share = 0.3 + 0.7 * random.uniform();
  const switched = sentence.map((token) => (random.uniform() < share ? replace(token, switching) : token));
  return {
    encoder: encoderSide(shuffleLocally(switched, 3, random)),
    decoder: decoderSide(sentence, switching.language),
  };
}

/** Half the sentence. As in MASS, it opens the sentence 20% of the time, and closes it 20% of the time. */
function chooseFragment(length: number, random: Random): [u: number, v: number] {
  const size = Math.ceil(length / 2);
  const lastStart = length - size;
  const draw = random.uniform();
  const u = draw < 0.2 ? 0 : draw < 0.4 ? lastStart : random.below(lastStart + 1);
  return [u, u + size];
}

/** A translation 80% of the time, a random token 10% of the time, and the token itself 10% of the time. */
function replace(token: number, switching: Switching): number {
  const draw = switching.random.uniform();
  return draw < 0.8 ? switching.translate(token) : draw < 0.9 ? switching.randomToken() : token;
}

/** No token moves as far as `places`. */
function shuffleLocally(tokens: Int32Array, places: number, random: Random): number[] {
  return Array.from(tokens, (token, position) => ({ token, rank: position + places * random.uniform() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ token }) => token);
}
