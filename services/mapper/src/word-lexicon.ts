import { badInput } from '@macaronic/contracts';
import { foldWord, type DictionaryEntry } from '@macaronic/corpus';
import type { Lexicon } from '@macaronic/formats';

/** Spellings that differ only in case are one, under the first of them, and their weights add up. */
export function lexiconOf(entries: Iterable<DictionaryEntry>, top: number): Lexicon {
  if (top < 1) throw badInput('The request has no top.');
  const rows = new Map<string, { source: string; targets: Map<string, { target: string; weight: number }> }>();
  for (const entry of entries) {
    const [source, target] = [entry.source, entry.target].map((text) => text.trim().replace(/\s+/g, ' '));
    if (!source || !target || entry.weight === 0) continue;
    const key = foldWord(source);
    const targetKey = foldWord(target);
    const { targets } = rows.get(key) ?? rows.set(key, { source, targets: new Map() }).get(key)!;
    const known = targets.get(targetKey);
    if (known) known.weight += entry.weight;
    else targets.set(targetKey, { target, weight: entry.weight });
  }
  return new Map(
    Array.from(rows.values(), ({ source, targets }) => {
      const best = [...targets.values()].sort((a, b) => b.weight - a.weight).slice(0, top);
      const total = best.reduce((sum, { weight }) => sum + weight, 0);
      return [source, best.map(({ target, weight }) => ({ target, probability: weight / total }))];
    }),
  );
}
