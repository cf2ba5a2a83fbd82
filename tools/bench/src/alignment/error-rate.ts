import type { Link } from '@macaronic/corpus';

/** Gives the alignment error rate (Och and Ney 2003). A gold line counts from 1, with 1-2 if sure and 1p2 if possible. */
export function errorRate(found: readonly Link[][], gold: readonly string[]): number {
  let matches = 0;
  let total = 0;
  gold.forEach((line, pair) => {
    const links = new Set(line.trim().split(' '));
    total += found[pair].length + [...links].filter((link) => link.includes('-')).length;
    for (const [source, target] of found[pair]) {
      if (links.has(`${source + 1}-${target + 1}`)) matches += 2;
      else if (links.has(`${source + 1}p${target + 1}`)) matches += 1;
    }
  });
  return 1 - matches / total;
}
