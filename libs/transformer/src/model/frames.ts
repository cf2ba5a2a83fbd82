// Stored examples are the same for every model. Where a model has frames, they are put on as it reads.
import type { Frame } from '@macaronic/contracts';
import type { DecoderSide, EncoderSide, Example } from '@macaronic/formats';
import { SPECIAL } from '@macaronic/subword';

/** Puts an example in the frame of the language that it writes. */
export function framed(example: Example, frames: readonly Frame[] = []): Example {
  const { encoder, decoder } = example;
  const frame = decoder && frames.at(decoder.language);
  return frame ? { encoder: framedSource(encoder, frame), decoder: framedTarget(decoder, frame) } : example;
}

export function framedSource({ ids, hidden }: EncoderSide, { before, after }: Frame): EncoderSide {
  const all = [...before, ...Array.from(ids), ...after];
  return { ids: all, positions: [...all.keys()], hidden: hidden && Array.from(hidden, (at) => at + before.length) };
}

/** Lists the tags of some frames, which a model reads and must never write. */
export function tagsOf(frames: readonly Frame[] = []): number[] {
  return frames
    .flatMap(({ before, after, start }) => [...before, ...after, ...start])
    .filter((id) => id !== SPECIAL.end);
}

function framedTarget(side: DecoderSide, { start }: Frame): DecoderSide {
  const positions = Array.from(side.positions, (position) => position + start.length - 1);
  // A span from the middle of a sentence has no start token.
  if (side.positions[0] > 0) return { ...side, positions };
  return {
    ids: [...start, ...Array.from(side.ids).slice(1)],
    positions: [...start.keys(), ...positions.slice(1)],
    targets: [...start.slice(1), ...Array.from(side.targets)],
    language: side.language,
  };
}
