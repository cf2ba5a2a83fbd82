import { logOddsOf, UNCALIBRATED, type Calibration, type Evidence } from './confidence.ts';
import { FLAGS } from './flags.ts';

/** With fewer sentences than this, the weights would be mostly noise. */
const MIN_SENTENCES = 20;
/** Each weight is drawn to its uncalibrated value with this force, which decides where a sign is seldom seen. */
const PRIOR_STRENGTH = 0.3;
/** A flag costs at least this much, even if the few flagged lines of a validation set happen to be right. */
const MAX_FLAG_WEIGHT = -0.5;
const PASSES = 100;

export interface JudgedTranslation {
  readonly evidence: Evidence;
  /** This is its chrF against the reference, from 0 to 100. */
  readonly chrf: number;
}

/** Fits the weights by logistic regression on chrF, one weight at a time. It gives none for too few sentences. */
export function calibrate(judged: readonly JudgedTranslation[]): Calibration | undefined {
  const lines = judged.filter(({ evidence }) => evidence.constant && !evidence.unreadable);
  if (lines.length < MIN_SENTENCES) return undefined;
  const weights: Record<string, number> = { ...UNCALIBRATED };
  const signs = [...new Set(lines.flatMap(({ evidence }) => Object.keys(evidence)))];
  const logOdds = lines.map(({ evidence }) => logOddsOf(evidence, weights));
  const columns = signs.map((sign) => lines.map(({ evidence }) => evidence[sign] ?? 0));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [index, sign] of signs.entries()) {
      const weight = weights[sign] ?? 0;
      let slope = PRIOR_STRENGTH * (weight - (UNCALIBRATED[sign] ?? 0));
      // The curvature is at most this, so the step never overshoots.
      let curvature = PRIOR_STRENGTH;
      columns[index].forEach((value, line) => {
        slope += value * (1 / (1 + Math.exp(-logOdds[line])) - lines[line].chrf / 100);
        curvature += (value * value) / 4;
      });
      weights[sign] = Math.min(weight - slope / curvature, sign in FLAGS ? MAX_FLAG_WEIGHT : Infinity);
      columns[index].forEach((value, line) => (logOdds[line] += value * (weights[sign] - weight)));
    }
  }
  return Object.fromEntries(Object.entries(weights).map(([sign, weight]) => [sign, Number(weight.toFixed(4))]));
}
