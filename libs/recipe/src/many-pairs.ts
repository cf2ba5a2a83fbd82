// With many pairs, the time of pre-training gains as much when it is spent on the pairs.
import type { Recipe, SystemRecipe } from './schema.ts';
import { DEFAULT_EFFORT, WORK } from './sections/effort.ts';
import { parentOf } from './sections/parent.ts';
import { systemsOf } from './systems.ts';

/** This many pairs fill standard work. More work needs more of them, or it only repeats them. */
const MANY_PAIRS = 30_000;

/** Whoever writes one of these sections counts on a pre-trained model, or on its lexicon. */
const ABOUT_PRETRAINING = ['pretrain', 'finetune', 'lexicon', 'embeddings', 'alignment', 'codeSwitched'] as const;

/** Says whether the amount of text may decide against pre-training. One answer holds for all compared systems. */
export function leavesPretrainingOpen(recipe: Recipe): boolean {
  return systemsOf(recipe).every(
    ([, system]) => !parentOf(system) && ABOUT_PRETRAINING.every((key) => system[key] === undefined),
  );
}

export function hasManyPairs({ effort = DEFAULT_EFFORT }: SystemRecipe, pairs: number): boolean {
  return pairs >= MANY_PAIRS * Math.max(1, WORK[effort]);
}
