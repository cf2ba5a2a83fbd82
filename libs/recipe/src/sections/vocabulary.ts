// The keys `lowercase`, `replace` and `vocabulary` say how text becomes tokens.
import {
  exactMessage,
  LearnVocabularyRequestSchema,
  Preparation_ReplacementSchema,
  PreparationSchema,
  type ByLanguage,
  type Conventions,
  type LearnVocabularyRequest,
  type Preparation_Replacement,
  type Text,
} from '@macaronic/contracts';
import { MIN_VOCABULARY_SIZE } from '@macaronic/subword';
import { z } from 'zod';
import { checkByLanguage, integer, section } from '../keys.ts';
import { textVersionOf, toTextVersion } from './text-version.ts';

export const vocabularyKeys = {
  lowercase: z.boolean().describe('Whether to lower-case all text, and to score without regard to case.'),
  replace: z
    .record(z.string(), z.record(z.string(), z.string()))
    .describe('For each language, this maps pieces of text to what is read in their place, as in { gn: { î: ĩ } }.'),
  vocabulary: section({
    size: integer(MIN_VOCABULARY_SIZE, 1_000_000).describe(
      'The vocabulary has at most this many sub-word tokens, which both languages share.',
    ),
    caseMarks: z
      .boolean()
      .describe(
        'Whether to spell words in lower case with a mark for their capitals, so that House, house and HOUSE share their sub-words.',
      ),
  }),
};

type VocabularyRecipe = Partial<z.infer<z.ZodObject<typeof vocabularyKeys>>> & {
  languages: string[];
  textVersion?: number;
};

export interface VocabularySettings extends Required<Pick<VocabularyRecipe, 'lowercase' | 'replace'>> {
  vocabulary: Required<z.infer<typeof vocabularyKeys.vocabulary>>;
}

export function vocabularyOf(recipe: VocabularyRecipe, defaultSize: number): VocabularySettings {
  const { lowercase = false, replace = {}, vocabulary } = recipe;
  const caseMarks = !lowercase && textVersionOf(recipe) > 1;
  return { lowercase, replace, vocabulary: { size: defaultSize, caseMarks, ...vocabulary } };
}

/** Gives the request that learns a vocabulary from the text of each language. */
export function toVocabularyRequest(
  {
    languages,
    lowercase,
    replace,
    vocabulary,
    textVersion,
  }: VocabularySettings & { languages: string[]; textVersion: number },
  texts: ByLanguage<Text>,
  conventions: ByLanguage<Conventions | undefined>,
  ignoredLanguages: string[],
): LearnVocabularyRequest {
  const preparation = languages.map((language) =>
    exactMessage(PreparationSchema, {
      language,
      cutWords: conventions[language]?.unspaced ?? false,
      spacing: conventions[language]?.spacing ?? [],
      replacements: toReplacements(replace[language]),
    }),
  );
  return exactMessage(LearnVocabularyRequestSchema, {
    ...vocabulary,
    lowercase,
    preparation,
    textVersion: toTextVersion(textVersion),
    texts: languages.map((language) => texts[language]),
    ignoredLanguages,
  });
}

export function toReplacements(rules: Record<string, string> = {}): Preparation_Replacement[] {
  return Object.entries(rules).map(([from, to]) => exactMessage(Preparation_ReplacementSchema, { from, to }));
}

export function checkVocabulary({ languages, replace = {} }: VocabularyRecipe): string | undefined {
  const empty = Object.keys(replace).find((language) => Object.hasOwn(replace[language], ''));
  return (
    checkByLanguage('replace', replace, languages, []) ??
    (empty && `in replace.${empty}, a rule has no text to replace. Remove it.`)
  );
}
