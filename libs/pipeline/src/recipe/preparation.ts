// The recipe's keys for what is done to text before it is encoded.
import { z } from 'zod';

export const preparationKeys = {
  lowercase: z.boolean().describe('Lower-case all text, and score without regard to case.'),
};

export type PreparationSettings = z.infer<z.ZodObject<typeof preparationKeys>>;
export type PreparationRecipe = Partial<PreparationSettings> & { languages: string[] };

export function preparationSettings({ lowercase = false }: PreparationRecipe): PreparationSettings {
  return { lowercase };
}

/** The first problem, if there is one. */
export function checkPreparation({ languages }: PreparationRecipe): string | undefined {
  return languages[0].toLowerCase() === languages[1].toLowerCase() ? 'the two languages must differ.' : undefined;
}
