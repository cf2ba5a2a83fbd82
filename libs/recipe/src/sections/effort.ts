// The key `effort` says how much computing the default schedules spend. It counts work and not seconds, so a recipe
// gives the same model on a slow processor as on a fast one.
import { z } from 'zod';

export const effortSchema = z
  .enum(['draft', 'standard', 'thorough'])
  .describe(
    'How much computing the defaults spend. `draft` takes about a quarter of the time of `standard`, and `thorough` about four times as much.',
  );

export type Effort = z.infer<typeof effortSchema>;

export const DEFAULT_EFFORT: Effort = 'standard';

/** Training gets this many times its standard work. Reading and scoring cost the same at every effort. */
export const WORK: Record<Effort, number> = { draft: 1 / 6, standard: 1, thorough: 4.4 };

/** The default schedules follow from these. */
export interface Budget {
  readonly effort: Effort;
  /** This is the model's width. */
  readonly width: number;
  /** The defaults made the model about this many times as wide as `light`, and pay for that with fewer steps. */
  readonly widening: number;
  readonly pairs: number;
  /** This counts the sentences of both languages, those of the pairs included. */
  readonly sentences: number;
  readonly onGpu: boolean;
}
