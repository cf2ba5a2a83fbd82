import { forwardOf, required, reverse, type SwitcherService } from '@macaronic/contracts';
import type { JobFunction } from '@macaronic/jobs';
import type { Matcher } from '@macaronic/objectives';
import { loadTokenizer } from '@macaronic/subword';
import { openText } from './encoded-text.ts';
import { loadMatcher } from './lexicons.ts';

/** Encoded text is shuffled, so its first sentences are a fair sample. */
const SAMPLE_SENTENCES = 5000;

/** Measures the share of each language's running words that each lexicon, and any of them, can switch. */
export const measureCoverage: JobFunction<typeof SwitcherService.method.measureCoverage> = async (
  request,
  { store },
) => {
  const vocabulary = required(request.vocabulary, 'vocabulary');
  const tokenizer = await loadTokenizer(store, vocabulary);
  const each = request.lexicons.map(() => ({ shares: [] as number[] }));
  const together = { shares: [] as number[] };
  const forward = forwardOf(tokenizer.languages);
  const directions = [forward, reverse(forward)];
  for (const [id, shards] of request.texts.entries()) {
    const text = await openText(store, shards, vocabulary);
    const matchers = await Promise.all(
      request.lexicons.map((lexicons) => loadMatcher(store, lexicons, directions[id], tokenizer)),
    );
    // [words, lexicons]
    const known = (await text.read(0, Math.min(text.rows, SAMPLE_SENTENCES))).flatMap((sentence) => {
      const covered = matchers.map((matcher) => coveredTokens(sentence, matcher));
      return tokenizer
        .words(sentence)
        .filter((word) => /[\p{L}\p{N}]/u.test(word.text))
        .map(({ start, end }) => covered.map((tokens) => tokens.subarray(start, end).every(Boolean)));
    });
    const shareOf = (holds: (row: boolean[]) => boolean): number =>
      known.filter(holds).length / Math.max(1, known.length);
    each.forEach(({ shares }, index) => shares.push(shareOf((row) => row[index])));
    together.shares.push(shareOf((row) => row.includes(true)));
  }
  return { each, together };
};

function coveredTokens(sentence: Int32Array, matcher: Matcher): Uint8Array {
  const find = matcher(sentence);
  const covered = new Uint8Array(sentence.length);
  for (const start of sentence.keys()) covered.fill(1, start, find(start, sentence.length)?.end ?? start);
  return covered;
}
