import type { DecoderSide, Sequence } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';

export function positionsFrom(first: number, length: number): Int32Array {
  return Int32Array.from({ length }, (_, index) => first + index);
}

function ended(tokens: ArrayLike<number>): Int32Array {
  const ids = new Int32Array(tokens.length + 1).fill(SPECIAL.end);
  ids.set(tokens);
  return ids;
}

/** What the encoder reads of a sentence, in training and in translation alike. */
export function encoderSide(tokens: ArrayLike<number>): Sequence {
  return { ids: ended(tokens), positions: positionsFrom(0, tokens.length + 1) };
}

/**
 * The decoder predicts tokens `from` up to but not including `to`, by default the whole sentence and its end. For the
 * target at position p it reads the true token p − 1, or the start token, at position p.
 */
export function decoderSide(
  tokens: ArrayLike<number>,
  language: number,
  from = 0,
  to = tokens.length + 1,
): DecoderSide {
  const sentence = ended(tokens);
  const positions = positionsFrom(from, to - from);
  const ids = positions.map((position) => (position === 0 ? SPECIAL.start : sentence[position - 1]));
  return { ids, positions, targets: sentence.subarray(from, to), language };
}
