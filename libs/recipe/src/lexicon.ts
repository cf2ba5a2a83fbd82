// The recipe's keys for lexicons and word alignment.
import { LEXICON_SERVER_NAME } from '@macaronic/contracts';
import { z } from 'zod';
import { LEXICON_DEFAULTS } from './lexicon-defaults.ts';
import type { PairsRecipe } from './schema.ts';
import { checkByLanguage, path, section, whole } from './section.ts';

interface SourceRules {
  /** A recipe that gives one of these keys, and no `source`, means this source. */
  readonly impliedBy?: readonly (keyof SourceSettings)[];
  /** Names what the source needs and the recipe lacks. */
  lacks?(settings: SourceSettings, recipe: LexiconRecipe): string | undefined;
}

const SOURCES: Readonly<Record<string, SourceRules>> = {
  auto: {},
  induced: { impliedBy: ['vectors', 'seeds'] },
  aligned: { lacks: (_, { data, alignment }) => (data.parallel || alignment?.links ? undefined : 'data.parallel') },
  dictionary: { impliedBy: ['file'], lacks: ({ file }) => (file ? undefined : 'lexicon.file') },
  remote: {
    impliedBy: ['name'],
    lacks: ({ name }) => (name ? undefined : 'lexicon.name: the name of a registered server'),
  },
};

const source = z.enum(Object.keys(SOURCES));

const sourceSchema = section({
  source: z.union([source, z.array(source).min(1)]).describe('Where the lexicon comes from. A list merges sources.'),
  weight: z.number().positive().describe('Among the sources that know a word.'),
  top: whole(1, 100).describe('Translations a word or token.'),
  mapping: z.enum(['identical', 'unsupervised', 'seeded']).describe('For induced: how the first pairs are found.'),
  seeds: path.describe('For induced: the dictionary of the seeded mapping.'),
  weighting: z
    .enum(['softmax', 'cosine', 'matched'])
    .describe("For induced: a softmax over CSLS, the paper's normalised cosines, or a match of the texts' statistics."),
  vectors: z.record(z.string(), path).describe('For induced: word vectors by language, instead of word2vec.'),
  maxWords: whole(2, 1_000_000).describe('The most words a language that are read from vectors, or asked of a server.'),
  file: path.describe('For dictionary: words or phrases, and their translations.'),
  name: z
    .string()
    .regex(LEXICON_SERVER_NAME, 'must be the name that the operator registered, such as "term-base"')
    .describe('For remote: the name of the server.'),
});

export const lexiconSchema = z.union([sourceSchema, z.array(sourceSchema).min(1).max(16)]);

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

type SourceRecipe = z.infer<typeof sourceSchema>;

/** A source reads only its own keys, so that changing `source` alone is enough. */
export type SourceSettings = Omit<SourceRecipe, 'source'> &
  Required<Pick<SourceRecipe, 'weight' | 'top' | 'mapping' | 'weighting' | 'maxWords'>> & { source: string };

export interface LexiconSettings {
  lexicon: SourceSettings | SourceSettings[];
  alignment: z.infer<typeof alignmentSchema>;
}

export function lexiconSettings(recipe: LexiconRecipe): LexiconSettings {
  const sources = sourcesOf(recipe);
  return { lexicon: sources.length === 1 ? sources[0] : sources, alignment: alignmentOf(recipe) };
}

function sourcesOf({ lexicon = {}, data }: LexiconRecipe): SourceSettings[] {
  return [lexicon].flat().flatMap(({ source, ...given }) => {
    const defaults = {
      weight: 1,
      ...LEXICON_DEFAULTS,
      maxWords: 50_000,
      // With no pairs to correct it, a lexicon's mistakes stay in the model.
      ...(!data.parallel && !given.vectors && { weighting: 'matched' as const }),
      ...(given.seeds && { mapping: 'seeded' as const }),
    };
    return [source ?? impliedSources(given)].flat().map((name) => ({ source: name, ...defaults, ...given }));
  });
}

function impliedSources(given: SourceRecipe): string[] {
  const implied = Object.keys(SOURCES).filter((source) => SOURCES[source].impliedBy?.some((key) => given[key]));
  return implied.length > 0 ? implied : ['auto'];
}

function alignmentOf({ alignment = {}, data: { parallel } }: LexiconRecipe): LexiconSettings['alignment'] {
  const oneFileALanguage = typeof parallel === 'object' && !Array.isArray(parallel);
  return alignment.links && oneFileALanguage ? { text: parallel, ...alignment } : alignment;
}

/** Each path, with the key that names it. */
export function lexiconFiles({ lexicon = {}, alignment }: LexiconRecipe): [path: string, key: string][] {
  const sources = [lexicon].flat();
  const paths = {
    'lexicon.seeds': sources.map(({ seeds }) => seeds),
    'lexicon.file': sources.map(({ file }) => file),
    'lexicon.vectors': sources.flatMap(({ vectors = {} }) => Object.values(vectors)),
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
  const problem = sourcesOf(recipe)
    .map((settings) => checkSource(settings, recipe))
    .find(Boolean);
  if (problem) return problem;
  const { links, text } = alignmentOf(recipe);
  if (links && !text) return 'alignment.links needs alignment.text: for each language, the file that was aligned.';
  if (text && !links) return 'alignment.text needs alignment.links.';
  return text && checkByLanguage('alignment.text', text, recipe.languages);
}

function checkSource(settings: SourceSettings, recipe: LexiconRecipe): string | undefined {
  const { source, mapping, seeds, vectors, weighting } = settings;
  if (mapping === 'seeded' && !seeds) return 'the seeded mapping needs a dictionary in lexicon.seeds.';
  if (weighting === 'matched' && vectors)
    return 'the matched weighting is for our own vectors. Use softmax with yours.';
  const lacking = SOURCES[source].lacks?.(settings, recipe);
  if (lacking) return `the ${source} source needs ${lacking}.`;
  return vectors && checkByLanguage('lexicon.vectors', vectors, recipe.languages);
}
