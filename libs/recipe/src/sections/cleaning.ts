// The section `cleaning` says which sentences are dropped.
import { CleaningRulesSchema, exactMessage, type CleaningRules } from '@macaronic/contracts';
import { z } from 'zod';
import { integer, section } from '../keys.ts';
import { textVersionOf } from './text-version.ts';

const RULES = ['copy', 'wrong script', 'swapped sides', 'mojibake', 'in test'] as const;

export const cleaningSchema = section({
  maxWords: integer(0).describe('A pair is dropped if a side has more words than this. 0 sets no limit.'),
  maxLengthRatio: z
    .number()
    .min(0)
    .describe('A pair is dropped if one side has over this many times the characters of the other. 0 sets no limit.'),
  drop: z
    .array(z.enum(RULES))
    .describe('Training pairs that break one of these rules are dropped. The default is all of them.'),
});

export type Cleaning = Required<z.infer<typeof cleaningSchema>>;
type CleaningRecipe = { cleaning?: Partial<Cleaning>; textVersion?: number };

export function cleaningOf(recipe: CleaningRecipe): Cleaning {
  return { maxWords: 200, maxLengthRatio: 3, drop: textVersionOf(recipe) > 1 ? [...RULES] : [], ...recipe.cleaning };
}

/** Cleaning comes before the other defaults can be settled, so this takes the recipe as it was written. */
export function toCleaningRules(recipe: CleaningRecipe): CleaningRules {
  return exactMessage(CleaningRulesSchema, cleaningOf(recipe));
}
