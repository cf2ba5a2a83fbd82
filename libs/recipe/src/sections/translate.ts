// The section `translate` says how the validation and test sets are translated.
import type { z } from 'zod';
import { integer, section } from '../keys.ts';

export const translateSchema = section({
  beam: integer(1, 100).describe('The beam size for translating the validation and test sets. 1 is greedy search.'),
});

export type Translate = Required<z.infer<typeof translateSchema>>;

/** Recipes, commands and the server all search with this beam, unless they are told otherwise. */
export const DEFAULT_BEAM = 5;
