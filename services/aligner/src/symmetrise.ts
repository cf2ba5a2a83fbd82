import type { Link } from '@macaronic/corpus';

const NEIGHBOURS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

/**
 * grow-diag-final-and (Koehn et al. 2005): the links of both directions; then neighbours from either direction that
 * link a free word; then any link of either direction between two free words.
 *
 * @param sourceOf For each target word, the source word that it chose, or −1.
 * @param targetOf The reverse.
 */
export function growDiagFinalAnd(sourceOf: readonly number[], targetOf: readonly number[]): Link[] {
  const links: Link[] = [];
  const linkedSources = new Set<number>();
  const linkedTargets = new Set<number>();
  const add = (source: number, target: number): void => {
    links.push([source, target]);
    linkedSources.add(source);
    linkedTargets.add(target);
  };
  targetOf.forEach((target, source) => sourceOf[target] === source && add(source, target));
  // The loop also visits the links that it adds.
  for (const link of links) {
    for (const [down, right] of NEIGHBOURS) {
      const source = link[0] + down;
      const target = link[1] + right;
      const proposed = source >= 0 && target >= 0 && (sourceOf[target] === source || targetOf[source] === target);
      if (proposed && !(linkedSources.has(source) && linkedTargets.has(target))) add(source, target);
    }
  }
  const addIfFree = (source: number, target: number): void => {
    if (source >= 0 && target >= 0 && !linkedSources.has(source) && !linkedTargets.has(target)) add(source, target);
  };
  sourceOf.forEach((source, target) => addIfFree(source, target));
  targetOf.forEach((target, source) => addIfFree(source, target));
  return links.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
