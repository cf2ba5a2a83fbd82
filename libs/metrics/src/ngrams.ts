const ABSENT = -1;

/**
 * Counts, for n from 1 to `orders`, how many of the hypothesis's n-grams the references hold. An n-gram counts at most as
 * often as it occurs in one reference: `a a a b` against `a a b` gives [3, 2] for two orders.
 */
export function clippedMatches(
  hypothesis: readonly string[],
  references: readonly (readonly string[])[],
  orders: number,
): number[] {
  // Each distinct n-gram of the hypothesis gets a small number, found from the numbers of its prefix and last unit.
  const unitIds = new Map<string, number>();
  const units = [
    hypothesis.map((unit) => intern(unitIds, unit)),
    ...references.map((reference) => reference.map((unit) => unitIds.get(unit) ?? ABSENT)),
  ];
  let grams = units;
  const matches = [countClipped(grams, unitIds.size)];
  for (let order = 2; order <= orders; order++) {
    const ids = new Map<number, number>();
    grams = grams.map((prefixes, sentence) =>
      prefixes.slice(0, -1).map((prefix, start) => {
        const last = units[sentence][start + order - 1];
        if (prefix === ABSENT || last === ABSENT) return ABSENT;
        const key = prefix * unitIds.size + last;
        return sentence === 0 ? intern(ids, key) : (ids.get(key) ?? ABSENT);
      }),
    );
    matches.push(countClipped(grams, ids.size));
  }
  return matches;
}

export function ngramCount(length: number, order: number): number {
  return Math.max(0, length - order + 1);
}

function intern<Key>(ids: Map<Key, number>, key: Key): number {
  const known = ids.get(key);
  if (known !== undefined) return known;
  ids.set(key, ids.size);
  return ids.size - 1;
}

function countClipped(grams: number[][], distinct: number): number {
  const [wanted, ...offered] = grams.map((ids) => {
    const counts = new Array<number>(distinct).fill(0);
    for (const id of ids) if (id !== ABSENT) counts[id]++;
    return counts;
  });
  let matches = 0;
  for (let id = 0; id < distinct; id++) {
    let most = 0;
    for (const counts of offered) most = Math.max(most, counts[id]);
    matches += Math.min(wanted[id], most);
  }
  return matches;
}
