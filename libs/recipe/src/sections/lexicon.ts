// The section `lexicon` says where the translations of words come from.
import { LEXICON_SERVER_NAME, MappingMode, Weighting } from '@macaronic/contracts';
import { z } from 'zod';
import { checkByLanguage, filesUnder, integer, path, section, type NamedFile } from '../keys.ts';
import type { AlignmentRecipe } from './alignment.ts';
import { checkLayout, layoutKeys } from './file-layout.ts';
import { textVersionOf } from './text-version.ts';

const SOURCE_NAMES = ['auto', 'induced', 'aligned', 'spelling', 'dictionary', 'remote'] as const;
const sourceName = z.enum(SOURCE_NAMES);

const sourceSchema = section({
  source: z
    .union([sourceName, z.array(sourceName).min(1)])
    .describe('Where the lexicon comes from. A list merges several sources.'),
  weight: z
    .number()
    .positive()
    .describe('When several sources know a word, one of them is drawn in proportion to this weight.'),
  top: integer(1, 100).describe('How many translations to keep for each word or token.'),
  mapping: z
    .enum(['identical', 'unsupervised', 'seeded'])
    .describe('How an induced lexicon finds the first word pairs that it maps the two languages by.'),
  seeds: path.describe('The dictionary that the `seeded` mapping starts from.'),
  weighting: z
    .enum(['softmax', 'cosine', 'matched'])
    .describe(
      "How an induced lexicon weighs translations: by a softmax over CSLS, by the paper's normalised cosines, or by matching the texts' statistics.",
    ),
  vectors: z
    .record(z.string(), path)
    .describe('For each language, a file of word vectors to induce the lexicon from, in place of training word2vec.'),
  spelling: z
    .boolean()
    .describe('Whether `auto` adds the `spelling` source to the aligned one, where no mapping helps.'),
  omissions: z
    .boolean()
    .describe(
      'Whether the aligned lexicon may switch a word to nothing, if the other language often has no word for it.',
    ),
  maxWords: integer(2, 1_000_000).describe(
    'At most this many words of each language are read from vectors, translated by their spelling, or looked up on a server.',
  ),
  file: path.describe('The file of the `dictionary` source, which holds words or phrases and their translations.'),
  ...layoutKeys,
  name: z
    .string()
    .regex(LEXICON_SERVER_NAME, 'must be the name that the operator registered, such as "term-base"')
    .describe('The name of the server that the `remote` source asks.'),
});

export const lexiconSchema = z.union([sourceSchema, z.array(sourceSchema).min(1).max(16)]);

type SourceRecipe = z.infer<typeof sourceSchema>;
type LexiconRecipe = AlignmentRecipe & { lexicon?: z.infer<typeof lexiconSchema>; textVersion?: number };
export type LexiconSourceName = z.infer<typeof sourceName>;

/** These are the settings of one source. It reads only its own keys, so that changing `source` alone is enough. */
export type LexiconSource = Omit<SourceRecipe, 'source'> &
  Required<Pick<SourceRecipe, 'weight' | 'top' | 'mapping' | 'weighting' | 'spelling' | 'omissions' | 'maxWords'>> & {
    source: LexiconSourceName;
  };

export const MAX_LEXICON_WORDS = 50_000;

/** The `lexicon` command has the same defaults as a recipe. */
export const LEXICON_DEFAULTS = { mapping: 'identical', top: 3, weighting: 'softmax' } as const;

/** This gives each value of `mapping` its value in a request. */
export const MAPPING_MODES: Record<LexiconSource['mapping'], MappingMode> = {
  unsupervised: MappingMode.UNSUPERVISED,
  identical: MappingMode.IDENTICAL,
  seeded: MappingMode.SEEDED,
};

/** This does the same for `weighting`. The `matched` weighting is a job of its own. */
export const WEIGHTINGS: Record<Exclude<LexiconSource['weighting'], 'matched'>, Weighting> = {
  cosine: Weighting.COSINE,
  softmax: Weighting.SOFTMAX,
};

interface SourceRules {
  /** A recipe that gives one of these keys, and no `source`, means this source. */
  readonly impliedBy?: readonly (keyof SourceRecipe)[];
  /** Names what the source needs and the recipe lacks. */
  lacks?(source: LexiconSource, recipe: LexiconRecipe): string | undefined;
}

const FROM_PAIRS: SourceRules = {
  lacks: (_, { data, alignment }) => (data.parallel || alignment?.links ? undefined : 'data.parallel'),
};

const RULES: Record<LexiconSourceName, SourceRules> = {
  auto: {},
  induced: { impliedBy: ['vectors', 'seeds'] },
  aligned: FROM_PAIRS,
  spelling: FROM_PAIRS,
  dictionary: { impliedBy: ['file'], lacks: ({ file }) => (file ? undefined : 'lexicon.file') },
  remote: {
    impliedBy: ['name'],
    lacks: ({ name }) => (name ? undefined : 'lexicon.name: the name of a registered server'),
  },
};

export function lexiconOf(recipe: LexiconRecipe): LexiconSource | LexiconSource[] {
  const sources = sourcesOf(recipe);
  return sources.length === 1 ? sources[0] : sources;
}

function sourcesOf(recipe: LexiconRecipe): LexiconSource[] {
  const { lexicon = {}, data } = recipe;
  return [lexicon].flat().flatMap(({ source, ...given }) => {
    const defaults = {
      weight: 1,
      ...LEXICON_DEFAULTS,
      // The first release had neither of these, and its resolved recipes must still find their checkpoints.
      spelling: textVersionOf(recipe) > 1,
      omissions: textVersionOf(recipe) > 1,
      maxWords: MAX_LEXICON_WORDS,
      // With no pairs to correct it, a lexicon's mistakes stay in the model.
      ...(!data.parallel && !given.vectors && { weighting: 'matched' as const }),
      ...(given.seeds && { mapping: 'seeded' as const }),
    };
    return [source ?? impliedSources(given)].flat().map((name) => ({ source: name, ...defaults, ...given }));
  });
}

function impliedSources(given: SourceRecipe): LexiconSourceName[] {
  const implied = SOURCE_NAMES.filter((name) => RULES[name].impliedBy?.some((key) => given[key]));
  return implied.length > 0 ? implied : ['auto'];
}

export function lexiconFiles(lexicon: LexiconRecipe['lexicon'] = {}): NamedFile[] {
  return [lexicon]
    .flat()
    .flatMap(({ seeds, file, vectors = {} }) => [
      ...filesUnder('lexicon.seeds', seeds),
      ...filesUnder('lexicon.file', file),
      ...filesUnder('lexicon.vectors', Object.values(vectors)),
    ]);
}

export function checkLexicon(recipe: LexiconRecipe): string | undefined {
  return sourcesOf(recipe)
    .map((source) => checkSource(source, recipe))
    .find(Boolean);
}

function checkSource(settings: LexiconSource, recipe: LexiconRecipe): string | undefined {
  const { source, mapping, seeds, vectors, weighting } = settings;
  if (mapping === 'seeded' && !seeds) return 'the seeded mapping needs a dictionary in lexicon.seeds.';
  if (weighting === 'matched' && vectors) {
    return 'the matched weighting is for our own vectors. Use softmax with yours.';
  }
  const lacking = RULES[source].lacks?.(settings, recipe);
  if (lacking) return `the ${source} source needs ${lacking}.`;
  return (
    checkLayout('lexicon', settings, recipe.languages) ??
    (vectors && checkByLanguage('lexicon.vectors', vectors, recipe.languages))
  );
}
