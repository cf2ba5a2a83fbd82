import { Random } from '@macaronic/random';
import { addTo, corpusScore, type Metric } from './metric.ts';

const SAMPLES = 1000;
const SEED = 1;

/**
 * The paired bootstrap (Koehn 2004), two-sided as in sacreBLEU: the chance of so large a gap between equal systems.
 *
 * @param system Statistics by sentence, as is `baseline`.
 */
export function pairedBootstrap(metric: Metric, system: readonly number[][], baseline: readonly number[][]): number {
  const random = new Random(SEED);
  const gaps = Array.from({ length: SAMPLES }, () => {
    const [systemTotals, baselineTotals] = [system, baseline].map((rows) => new Float64Array(rows[0].length));
    for (let draw = 0; draw < system.length; draw++) {
      const sentence = random.below(system.length);
      addTo(systemTotals, system[sentence]);
      addTo(baselineTotals, baseline[sentence]);
    }
    return Math.abs(metric.score(systemTotals) - metric.score(baselineTotals));
  });
  const observed = Math.abs(corpusScore(metric, system) - corpusScore(metric, baseline));
  const mean = gaps.reduce((sum, gap) => sum + gap) / SAMPLES;
  // sacreBLEU leaves ties out, and so calls two identical systems different at p = 0.001. We count them.
  return (gaps.filter((gap) => gap - mean >= observed).length + 1) / (SAMPLES + 1);
}
