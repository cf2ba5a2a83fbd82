// The keys `engine`, `precision`, `seed` and `checkpointSeconds` apply to every step that computes with them.
import { Precision } from '@macaronic/contracts';
import { z } from 'zod';
import { integer } from '../keys.ts';

export const computingKeys = {
  engine: z
    .enum(['auto', 'tensorflow', 'xla'])
    .describe('What runs the model. `auto` chooses XLA for a GPU, and TensorFlow for a processor.'),
  precision: z
    .enum(['auto', 'float32', 'bfloat16'])
    .describe('The precision of matrix products. `auto` chooses bfloat16 where the device has it.'),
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

/** The defaults follow from these facts about the machine that trains. */
export interface Hardware extends Pick<Computing, 'precision'> {
  /** On a cluster this may stay `auto`, so that each service chooses for its own machine. */
  readonly engine?: Computing['engine'];
  readonly onGpu?: boolean;
}

export function computingOf(
  { engine = 'auto', precision = 'auto', seed = 1, checkpointSeconds = 60 }: Partial<ComputingKeys>,
  hardware: Hardware,
): Computing {
  return {
    engine: engine === 'auto' ? (hardware.engine ?? engine) : engine,
    precision: precision === 'auto' ? hardware.precision : precision,
    seed,
    checkpointSeconds,
  };
}
