// The recipe's keys for what is done to text before it is encoded.
import { z } from 'zod';
import { checkByLanguage } from './section.ts';

export const preparationKeys = {
  lowercase: z.boolean().describe('Lower-case all text, and score without regard to case.'),
  replace: z
    .record(z.string(), z.record(z.string(), z.string()))
    .describe('By language, pieces of text and what to write for each, such as { gn: { î: ĩ } }.'),
};

export type PreparationSettings = z.infer<z.ZodObject<typeof preparationKeys>>;
export type PreparationRecipe = Partial<PreparationSettings> & { languages: string[] };

export function preparationSettings({ lowercase = false, replace = {} }: PreparationRecipe): PreparationSettings {
  return { lowercase, replace };
}

/** What the vocabulary keeps, by language. */
export function preparationOf({
  languages,
  replace = {},
}: PreparationRecipe): { language: string; replacements: { from: string; to: string }[] }[] {
  return languages.map((language) => ({
    language,
    replacements: Object.entries(replace[language] ?? {}).map(([from, to]) => ({ from, to })),
  }));
}

/** The first problem, if there is one. */
export function checkPreparation({ languages, replace = {} }: PreparationRecipe): string | undefined {
  if (languages[0].toLowerCase() === languages[1].toLowerCase()) return 'the two languages must differ.';
  const empty = Object.keys(replace).find((language) => Object.hasOwn(replace[language], ''));
  return (
    checkByLanguage('replace', replace, languages, []) ??
    (empty && `in replace.${empty}, a rule has no text to replace. Remove it.`)
  );
}
