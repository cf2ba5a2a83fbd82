// These measure how well a prediction of each sentence's score agrees with the scores.

const BINS = 10;

/** Gives Spearman's rank correlation, from −1 to 1. It is 0 if either list has only one value. */
export function rankCorrelation(first: readonly number[], second: readonly number[]): number {
  const [a, b] = [first, second].map(centredRanks);
  const dot = (x: number[], y: number[]): number => x.reduce((sum, value, index) => sum + value * y[index], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

/** Gives the expected calibration error: the mean gap between prediction and score, over ten bins of equal counts. */
export function calibrationError(predicted: readonly number[], actual: readonly number[]): number {
  const gaps = new Array<number>(BINS).fill(0);
  ascending(predicted).forEach((index, rank) => {
    gaps[Math.floor((rank * BINS) / predicted.length)] += predicted[index] - actual[index];
  });
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / Math.max(1, predicted.length);
}

/** Equal values share the mean of their ranks. */
function centredRanks(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = new Map(sorted.map((value, rank) => [value, rank]));
  const first = new Map([...sorted.entries()].reverse().map(([rank, value]) => [value, rank]));
  return values.map((value) => (first.get(value)! + last.get(value)! - (values.length - 1)) / 2);
}

function ascending(values: readonly number[]): number[] {
  return [...values.keys()].sort((a, b) => values[a] - values[b]);
}
