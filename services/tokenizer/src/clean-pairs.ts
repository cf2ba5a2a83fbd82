import type { Pair } from '@macaronic/formats';
import { isLopsided, isTooLong, tidy, type Limits, type Sides } from './cleaning.ts';
import type { Losses } from './losses.ts';
import type { SpooledPair } from './pair-spool.ts';
import { SentenceSet } from './sentence-set.ts';

export type PairPart = 'parallel' | 'valid' | 'test';

/** Training pairs meet every rule. Validation pairs need only be fit to run a model on. Test pairs meet none. */
export async function* cleanPairs(
  pairs: AsyncIterable<Pair>,
  part: PairPart,
  limits: Limits,
  losses: Losses,
): AsyncIterable<SpooledPair> {
  const seen = new SentenceSet();

  function reasonToDiscard(sides: Sides): string | undefined {
    if (part !== 'test' && sides.includes('')) return 'blank';
    return part === 'parallel' && !seen.add(sides.join('\t')) ? 'repeated' : undefined;
  }

  function reasonToUnpair(sides: Sides): string | undefined {
    if (part !== 'test' && sides.some((side) => isTooLong(side, limits))) return 'too long';
    return part === 'parallel' && isLopsided(sides, limits) ? 'length ratio' : undefined;
  }

  for await (const { source, target, skipped } of pairs) {
    const sides: Sides = [tidy(source), tidy(target)];
    const discarded = skipped ?? reasonToDiscard(sides);
    const rule = discarded ?? reasonToUnpair(sides);
    if (rule) losses.record(part, rule, sides);
    if (!discarded) yield { sides, usable: !rule };
  }
}
