// The recipe's keys for lexicons and word alignment.
import { z } from 'zod';
import { LEXICON_DEFAULTS } from '../lexicon-defaults.ts';
import type { PairsRecipe } from './schema.ts';
import { path, section, suggest, whole } from './section.ts';

export const lexiconSchema = section({
  source: z.enum(['induced']).describe('Where the lexicon comes from.'),
  mapping: z.enum(['identical', 'unsupervised', 'seeded']).describe('How the first pairs are found.'),
  seeds: path.describe('The dictionary of the seeded mapping.'),
  top: whole(1, 100).describe('Translations a token.'),
  weighting: z.enum(['softmax', 'cosine']).describe("A softmax over CSLS, or the paper's normalised cosines."),
});

export const alignmentSchema = section({
  links: path.describe("Another aligner's links, in Pharaoh's format."),
  text: z
    .record(z.string(), path)
    .describe('By language, the files that the links belong to. The default is data.parallel.'),
  phrases: path.describe("A phrase table in Moses's format."),
});

export interface LexiconRecipe {
  languages: string[];
  data: { parallel?: PairsRecipe };
  lexicon?: z.infer<typeof lexiconSchema>;
  alignment?: z.infer<typeof alignmentSchema>;
}

export interface LexiconSettings {
  lexicon: Omit<Required<z.infer<typeof lexiconSchema>>, 'seeds'> & { seeds?: string };
  alignment: z.infer<typeof alignmentSchema>;
}

export function lexiconSettings(recipe: LexiconRecipe): LexiconSettings {
  const { lexicon } = recipe;
  return {
    lexicon: { source: 'induced', ...LEXICON_DEFAULTS, ...(lexicon?.seeds && { mapping: 'seeded' }), ...lexicon },
    alignment: alignmentOf(recipe),
  };
}

function alignmentOf({ alignment = {}, data: { parallel } }: LexiconRecipe): LexiconSettings['alignment'] {
  const oneFileALanguage = typeof parallel === 'object' && !Array.isArray(parallel);
  return alignment.links && oneFileALanguage ? { text: parallel, ...alignment } : alignment;
}

/** Each path, with the key that names it. */
export function lexiconFiles({ lexicon, alignment }: LexiconRecipe): [path: string, key: string][] {
  const paths = {
    'lexicon.seeds': [lexicon?.seeds],
    'alignment.links': [alignment?.links],
    'alignment.text': Object.values(alignment?.text ?? {}),
    'alignment.phrases': [alignment?.phrases],
  };
  return Object.entries(paths).flatMap(([key, own]) =>
    own.flatMap((path): [string, string][] => (path ? [[path, key]] : [])),
  );
}

/** The first problem, if there is one. */
export function checkLexicon(recipe: LexiconRecipe): string | undefined {
  const { lexicon, languages } = recipe;
  if (lexicon?.mapping === 'seeded' && !lexicon.seeds) return 'the seeded mapping needs a dictionary in lexicon.seeds.';
  const { links, text } = alignmentOf(recipe);
  if (links && !text) return 'alignment.links needs alignment.text: for each language, the file that was aligned.';
  if (text && !links) return 'alignment.text needs alignment.links.';
  return text && checkByLanguage('alignment.text', text, languages);
}

function checkByLanguage(key: string, files: Record<string, string>, languages: string[]): string | undefined {
  const unknown = Object.keys(files).find((language) => !languages.includes(language));
  if (unknown) return `in ${key}, "${unknown}" is not one of the languages. ${suggest(unknown, languages)}`;
  const missing = languages.find((language) => !Object.hasOwn(files, language));
  return missing && `${key} has no file for "${missing}".`;
}
