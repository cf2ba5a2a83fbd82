// These keys say what a model's folder holds and states, for those who get it.
import { z } from 'zod';

export const sharingKeys = {
  memory: z
    .boolean()
    .describe(
      "Whether the model's folder keeps the training pairs as a translation memory. Whoever gets the model can then read them.",
    ),
  licence: z.string().trim().min(1).max(200).describe('The licence that the model card states, such as CC-BY-4.0.'),
};

export interface Sharing {
  memory: boolean;
  licence?: string;
}

export function sharingOf({ memory = false, licence }: Partial<Sharing>): Sharing {
  return licence === undefined ? { memory } : { memory, licence };
}
