import type { TrainResult } from '@macaronic/contracts';

/** A mean loss that rises by this much has multiplied its perplexity by 20, which no healthy training does. */
const MAX_RISE = 3;
/** An untrained model's loss is within this of a uniform guess's. */
const MAX_ABOVE_GUESSING = 4;

/** Warns of a training whose loss leapt up, even if it came down again: what it had learned by then is lost. */
export function divergenceWarnings({ losses, model }: TrainResult, learningRate: number): string[] {
  let ceiling = Math.log(model?.vocabulary?.size || Infinity) + MAX_ABOVE_GUESSING;
  let lowest = Infinity;
  for (const { step, loss } of losses) {
    if (loss > ceiling) {
      const from = lowest < Infinity ? ` from ${lowest.toFixed(1)}` : '';
      return [
        `The training was unstable: its loss leapt${from} to ${loss.toFixed(1)} by step ${step}, so the model is worse ` +
          `than it could be. Lower learningRate (now ${learningRate}), or raise warmupSteps.`,
      ];
    }
    lowest = Math.min(lowest, loss);
    ceiling = Math.min(ceiling, lowest + MAX_RISE);
  }
  return [];
}
