// Few corpora hold placeholders, but every user's text does. So some words of the training text are written as
// protected spans, and the model learns to carry a placeholder to where its word belongs.
import type { Random } from '@macaronic/random';
import { TAUGHT_PLACEHOLDERS } from '@macaronic/subword';
import { findWords, hideSpans, replaceRanges } from '@macaronic/text';

/** This share of the sentences and pairs gets stand-ins. */
const SHARE = 0.1;

/** Puts spans in the place of a few words that each side of a row holds once. It prefers names and numbers. */
export function withStandIns(sides: readonly string[], random: Random): readonly string[] {
  if (random.uniform() >= SHARE) return sides;
  const words = sides.map((side) => findWords(hideSpans(side)));
  const shared = words[0].filter(({ text }) =>
    words.every((ofSide) => ofSide.filter((word) => word.text === text).length === 1),
  );
  const names = shared.filter(({ text, start }) => (start > 0 ? /^[\p{Lu}\p{N}]/u : /^\p{N}/u).test(text));
  const candidates = names.length > 0 ? names : shared.filter(({ text }) => text.length > 3);
  const count = Math.min(1 + random.below(TAUGHT_PLACEHOLDERS), Math.floor(words[0].length / 3));
  const chosen = random.shuffle(candidates.map(({ text }) => text)).slice(0, count);
  return sides.map((side, index) =>
    replaceRanges(
      side,
      words[index]
        .filter(({ text }) => chosen.includes(text))
        .map((word) => ({ ...word, text: `{_${chosen.indexOf(word.text)}}` })),
    ),
  );
}
