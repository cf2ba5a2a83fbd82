// The recipe's keys for lexicons and word alignment.
import { z } from 'zod';
import { LEXICON_DEFAULTS } from '../lexicon-defaults.ts';
import { path, section, whole } from './section.ts';

export const lexiconSchema = section({
  source: z.enum(['induced']).describe('Where the lexicon comes from.'),
  mapping: z.enum(['identical', 'unsupervised', 'seeded']).describe('How the first pairs are found.'),
  seeds: path.describe('The dictionary of the seeded mapping.'),
  top: whole(1, 100).describe('Translations a token.'),
  weighting: z.enum(['softmax', 'cosine']).describe("A softmax over CSLS, or the paper's normalised cosines."),
});

export const alignmentSchema = section({});

export interface LexiconRecipe {
  lexicon?: z.infer<typeof lexiconSchema>;
  alignment?: z.infer<typeof alignmentSchema>;
}

export interface LexiconSettings {
  lexicon: Omit<Required<z.infer<typeof lexiconSchema>>, 'seeds'> & { seeds?: string };
}

export function lexiconSettings({ lexicon }: LexiconRecipe): LexiconSettings {
  return {
    lexicon: { source: 'induced', ...LEXICON_DEFAULTS, ...(lexicon?.seeds && { mapping: 'seeded' }), ...lexicon },
  };
}

/** Each path, with the key that names it. */
export function lexiconFiles({ lexicon }: LexiconRecipe): [path: string, key: string][] {
  return lexicon?.seeds ? [[lexicon.seeds, 'lexicon.seeds']] : [];
}

/** The first problem, if there is one. */
export function checkLexicon({ lexicon }: LexiconRecipe): string | undefined {
  if (lexicon?.mapping === 'seeded' && !lexicon.seeds) return 'the seeded mapping needs a dictionary in lexicon.seeds.';
  return undefined;
}
