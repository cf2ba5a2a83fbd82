import { SIGNATURE_VERSION, type Metric } from './metric.ts';
import { clippedMatches, ngramCount } from './ngrams.ts';
import { charactersOf } from './spaces.ts';

const ORDERS = 6;
/** Recall weighs this many times as much as precision. */
const BETA = 2;

/** chrF (Popović 2015). Its statistics, for each order: the hypothesis's n-grams, the reference's, and the matches. */
export function chrf({ lowercase }: { readonly lowercase: boolean }): Metric {
  const split = (text: string): string[] => charactersOf(lowercase ? text.toLowerCase() : text);
  return {
    /** Each sentence is scored against the reference that suits it best; of equals, the first, as in sacreBLEU. */
    statistics(hypothesis, references) {
      const characters = split(hypothesis);
      const candidates = references.map((reference) => compare(characters, split(reference)));
      return candidates.reduce((best, candidate) => (score(candidate) > score(best) ? candidate : best));
    },
    score,
    signature: (references) =>
      `nrefs:${references}|case:${lowercase ? 'lc' : 'mixed'}|eff:yes|nc:${ORDERS}|nw:0|space:no|${SIGNATURE_VERSION}`,
  };
}

function compare(hypothesis: string[], reference: string[]): number[] {
  return clippedMatches(hypothesis, [reference], ORDERS).flatMap((matches, index) => {
    const referenceNgrams = ngramCount(reference.length, index + 1);
    // As in sacreBLEU, an order that the reference is too short for does not count against the hypothesis.
    return [referenceNgrams && ngramCount(hypothesis.length, index + 1), referenceNgrams, matches];
  });
}

function score(totals: ArrayLike<number>): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let start = 0; start < totals.length; start += 3) {
    if (totals[start] === 0) continue;
    precision += totals[start + 2] / totals[start];
    recall += totals[start + 2] / totals[start + 1];
    orders++;
  }
  if (precision === 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * (((1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall));
}
