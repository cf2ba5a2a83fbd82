// The keys `precision`, `seed` and `checkpointSeconds` apply to every step that computes with them.
import { Precision } from '@macaronic/contracts';
import { z } from 'zod';
import { integer } from '../keys.ts';

export const computingKeys = {
  precision: z
    .enum(['auto', 'float32', 'bfloat16'])
    .describe('The precision of matrix products. `auto` chooses bfloat16 where the processor has it.'),
  seed: integer(0).describe('The seed for every random choice.'),
  checkpointSeconds: z.number().min(0).describe('How many seconds pass between checkpoints. It changes no result.'),
};

type ComputingKeys = z.infer<z.ZodObject<typeof computingKeys>>;

export interface Computing extends ComputingKeys {
  precision: Exclude<ComputingKeys['precision'], 'auto'>;
}

/** This gives each precision its value in a request. */
export const PRECISIONS: Record<Computing['precision'], Precision> = {
  float32: Precision.FLOAT32,
  bfloat16: Precision.BFLOAT16,
};

export function computingOf(
  { precision = 'auto', seed = 1, checkpointSeconds = 60 }: Partial<ComputingKeys>,
  automaticPrecision: Computing['precision'],
): Computing {
  return { precision: precision === 'auto' ? automaticPrecision : precision, seed, checkpointSeconds };
}
