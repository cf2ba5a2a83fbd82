const ALWAYS = 2 ** 32 - 1;

/**
 * Walker's alias method, for drawing a row in proportion to its weight in constant time: pick any row, keep it if a
 * random 32-bit number is under its threshold, and otherwise take its alias. The result is [rows, (threshold, alias)].
 */
export function aliasTable(weights: readonly number[]): Uint32Array {
  const mean = weights.reduce((sum, weight) => sum + weight, 0) / weights.length;
  const shares = weights.map((weight) => weight / mean);
  const table = new Uint32Array(2 * weights.length);
  const light: number[] = [];
  const heavy: number[] = [];
  shares.forEach((share, row) => {
    table.set([ALWAYS, row], 2 * row);
    (share < 1 ? light : heavy).push(row);
  });
  while (light.length > 0 && heavy.length > 0) {
    const row = light.pop()!;
    const alias = heavy.pop()!;
    table.set([shares[row] * ALWAYS, alias], 2 * row);
    shares[alias] -= 1 - shares[row];
    (shares[alias] < 1 ? light : heavy).push(alias);
  }
  return table;
}
