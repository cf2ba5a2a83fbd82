// A comparison is fair only if neither system lost for want of training.
import type { SystemResults, TrainingResults } from './results.ts';

/** A system had less computing than another if it had under this share of it. */
const FAIR_SHARE = 0.75;
/** A smaller gain in BLEU between two validations may be noise. */
const CLEAR_GAIN = 0.5;
/** Validation perplexity that ends this many times above its lowest shows overfitting. */
const OVERFITTED = 1.1;

/** Counts the tokens that a system trained on. A back-translated one counts twice, since it was decoded first. */
export function workOf({ pretrain, finetune, backTranslated }: SystemResults): number {
  const pretraining = pretrain.reduce((sum, { encoderTokens }) => sum + encoderTokens, 0);
  return pretraining + Math.round((finetune?.encoderTokens ?? 0) * (1 + backTranslated));
}

export function stepsOf({ history }: TrainingResults): number {
  return history.at(-1)?.step ?? 0;
}

/** Says what the last validations of a training show. */
export function endOf({
  history,
  stoppedEarly,
}: TrainingResults): 'overfitted' | 'still improving' | 'levelled off' | undefined {
  const perplexities = history.flatMap(({ perplexity }) => perplexity ?? []);
  const [last, ...earlier] = history.flatMap(({ bleu }) => bleu ?? []).reverse();
  if (earlier.length > 0 && !stoppedEarly && last - Math.max(...earlier) > CLEAR_GAIN) return 'still improving';
  if (perplexities.at(-1)! > OVERFITTED * Math.min(...perplexities)) return 'overfitted';
  return earlier.length > 0 ? 'levelled off' : undefined;
}

/** Says why a system's defeat shows little, if it does. */
export function unfairnessTo(loser: SystemResults, winner: SystemResults): string | undefined {
  const share = workOf(loser) / workOf(winner);
  const end = loser.finetune && endOf(loser.finetune);
  if (share >= FAIR_SHARE || loser.finetune?.stoppedEarly || end === 'overfitted') return undefined;
  const stopped = end === 'still improving' ? ', and was stopped while it was still improving' : '';
  return `The comparison is not fair: ${loser.name} had ${Math.round(100 * share)}% of the computing of ${winner.name}${stopped}.`;
}
