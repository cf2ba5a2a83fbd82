import { MappingMode, type MappingHealth } from '@macaronic/contracts';
import type { Search } from './search.ts';

export type Verdict = Pick<MappingHealth, 'healthy' | 'summary'> & Partial<Omit<MappingHealth, '$typeName'>>;

/** Starts on unrelated spaces agree on a few percent of the tokens, and starts that succeed on 30% to 80%. */
const MIN_AGREEMENT = 0.25;

const MORE_TEXT = 'Give both languages more text, on the same subjects';

const REMEDIES: Partial<Record<MappingMode, string>> = {
  [MappingMode.UNSUPERVISED]: `${MORE_TEXT}, or start from identical strings or from a dictionary.`,
  [MappingMode.IDENTICAL]: `${MORE_TEXT}, or start from a dictionary.`,
  [MappingMode.SEEDED]: `${MORE_TEXT}, or add frequent words to the dictionary, with the source language first.`,
};

/** Judges whether a mapping has succeeded. `seed` says in a few words what the mapping started from. */
export function judge({ best, agreement, comparedRows, starts }: Search, mode: MappingMode, seed: string): Verdict {
  const healthy = agreement >= MIN_AGREEMENT;
  const evidence =
    `the best of ${starts} starts and an independent one agree on ${healthy ? '' : 'at most '}${percent(agreement)} ` +
    `of the ${comparedRows} most frequent tokens (${percent(MIN_AGREEMENT)} is needed), ` +
    `with a mean cosine of ${best.objective.toFixed(2)}. The seed was ${seed}.`;
  const summary = healthy ? `The mapping is healthy: ${evidence}` : `The mapping failed: ${evidence} ${REMEDIES[mode]}`;
  return { healthy, summary, starts, agreement, meanCosine: best.objective };
}

export function noSeed(mode: MappingMode, seed: string): Verdict {
  const remedy =
    mode === MappingMode.SEEDED
      ? 'Check that the dictionary holds single words, with the source language first.'
      : 'Use the unsupervised mode, or start from a dictionary.';
  return {
    healthy: false,
    summary: `The mapping failed: there is no seed. It needs at least two tokens to start from, and found ${seed}. ${remedy}`,
  };
}

function percent(share: number): string {
  return `${Math.floor(100 * share + 1e-9)}%`;
}
