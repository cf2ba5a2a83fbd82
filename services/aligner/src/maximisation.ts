import type { Model } from './expectation.ts';
import { EMPTY_WORD, type Entries } from './grid.ts';

/** Added to every count, which keeps a rare word from collecting the words around it (Moore 2004). */
const SMOOTHING = 1e-4;
/** Added to the count of a word beside itself: a name, a number or a loan. */
const SAME_SPELLING = 1;

function countOf({ counts, unit }: Model, entry: number): number {
  return (counts[2 * entry] + 2 ** 32 * counts[2 * entry + 1]) / unit;
}

export function updateProbabilities(model: Model, { starts, targets }: Entries): void {
  const vocabulary = starts.length - 1;
  const [sourceTotals, targetTotals] = [0, 1].map(() => new Float64Array(vocabulary).fill(SMOOTHING * vocabulary));
  const believed = (source: number, entry: number): number =>
    countOf(model, entry) + (source === targets[entry] ? SAME_SPELLING : 0);
  for (let source = 0; source < vocabulary; source++) {
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      const count = believed(source, entry);
      if (targets[entry] !== EMPTY_WORD) sourceTotals[source] += count;
      if (source !== EMPTY_WORD) targetTotals[targets[entry]] += count;
    }
  }
  for (let source = 0; source < vocabulary; source++) {
    for (let entry = starts[source]; entry < starts[source + 1]; entry++) {
      const count = believed(source, entry) + SMOOTHING;
      model.probabilities[2 * entry] = count / sourceTotals[source];
      model.probabilities[2 * entry + 1] = count / targetTotals[targets[entry]];
    }
  }
}

/** A jump weighs what it was taken over what it was offered, since a short sentence offers no long jump. */
export function updateJumps(model: Model): void {
  model.jumps.forEach((jumps, direction) => {
    const taken = model.probabilities.length / 2 + 2 * direction * jumps.length;
    const weights = jumps.map(
      (_, jump) => (countOf(model, taken + jump) + 1) / (countOf(model, taken + jumps.length + jump) + jumps.length),
    );
    const total = weights.reduce((sum, weight) => sum + weight);
    const far = weights[jumps.length - 1];
    jumps.set(weights.map((weight) => Math.max(weight, far) / total));
  });
}
