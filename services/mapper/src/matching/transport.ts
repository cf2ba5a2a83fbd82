import type { Sides } from '../spaces.ts';
import { scoreLinks, type Links } from './links.ts';

const TEMPERATURE = 0.05;
/** At 1 the frequencies would be met exactly, though no two languages' words pair off so. */
const FIRMNESS = 0.9;
const ITERATIONS = 30;

/**
 * Shares each token's frequency among its links, so that switched text has about the other language's frequencies:
 * unbalanced optimal transport by Sinkhorn's scaling. Returns each link's mass.
 */
export function transport(links: Links, scores: Float64Array, frequencies: Sides<Float64Array>): Float64Array {
  const kernel = scores.map((score) => Math.exp(score / TEMPERATURE));
  const scales = { source: frequencies.source.map(() => 1), target: frequencies.target.map(() => 1) };
  const rescale = (side: keyof Links, other: keyof Links): void => {
    const sums = new Float64Array(frequencies[side].length);
    const rows = links[side];
    const otherRows = links[other];
    const otherScales = scales[other];
    kernel.forEach((value, link) => (sums[rows[link]] += value * otherScales[otherRows[link]]));
    scales[side] = sums.map((sum, row) => (frequencies[side][row] / sum) ** FIRMNESS);
  };
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    rescale('source', 'target');
    rescale('target', 'source');
  }
  return scoreLinks(links, (source, target, link) => kernel[link] * scales.source[source] * scales.target[target]);
}
