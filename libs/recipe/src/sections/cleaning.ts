// The section `cleaning` says which sentences are dropped.
import { CleaningRulesSchema, exactMessage, type CleaningRules } from '@macaronic/contracts';
import { z } from 'zod';
import { integer, section } from '../keys.ts';

export const cleaningSchema = section({
  maxWords: integer(0).describe('A pair is dropped if a side has more words than this. 0 sets no limit.'),
  maxLengthRatio: z
    .number()
    .min(0)
    .describe('A pair is dropped if one side has over this many times the characters of the other. 0 sets no limit.'),
});

type CleaningRecipe = z.infer<typeof cleaningSchema>;
export type Cleaning = Required<CleaningRecipe>;

export function cleaningOf(given?: CleaningRecipe): Cleaning {
  return { maxWords: 200, maxLengthRatio: 3, ...given };
}

/** Cleaning comes before the other defaults can be settled, so this takes the section as it was written. */
export function toCleaningRules(given?: CleaningRecipe): CleaningRules {
  return exactMessage(CleaningRulesSchema, cleaningOf(given));
}
