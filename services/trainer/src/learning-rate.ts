import { Decay, type Schedule } from '@macaronic/contracts';

/** Gives the rate at a step, which counts from 1. It rises to the peak in a line, and then decays. */
export function learningRate({ learningRate: peak, warmupSteps, decay, steps }: Schedule, step: number): number {
  if (step <= warmupSteps) return (peak * step) / warmupSteps;
  if (decay === Decay.INVERSE_SQRT) return peak * Math.sqrt(Math.max(1, warmupSteps) / step);
  if (decay === Decay.LINEAR) return (peak * (steps + 1 - step)) / (steps + 1 - warmupSteps);
  return peak;
}
