// Every key of a recipe, with its range and its meaning. The defaults are in resolve.ts.
import { ENGINE_CHOICES, LEXICON_SERVER_NAME } from '@macaronic/contracts';
import { FORMAT_NAMES } from '@macaronic/corpus';
import { BLEU_TOKENIZERS, type BleuTokenizerName } from '@macaronic/metrics';
import { PRETRAINING, type ObjectiveName } from '@macaronic/objectives';
import { MIN_VOCABULARY_SIZE } from '@macaronic/subword';
import * as z from 'zod';
import { integer, path, section, share } from './keys.ts';

const language = z.string().regex(/^[A-Za-z][\w-]*$/, 'must be a language code such as "en" or "pt-BR"');

const languagesSchema = z
  .tuple([language, language])
  .describe('The code of the source language, then the code of the target language.');

const directionsSchema = z
  .enum(['forward', 'both'])
  .describe(
    'With `both`, the model also learns to translate from the target language. It is the default where monolingual text is back-translated as the model trains.',
  );

const layoutKeys = {
  format: z.enum(FORMAT_NAMES).describe("The file's format, if its ending does not tell it."),
  columns: z
    .record(z.string(), z.union([integer(1), z.string().min(1)]))
    .describe("For each language, the heading of its column in the file's table, or the column's number from 1."),
};

const statedFile = section({ file: path, ...layoutKeys }).required({ file: true });

const pairFiles = z.union([path, statedFile, z.record(z.string(), path)]);

const pairs = z.union([...pairFiles.options, z.array(pairFiles)]);

const monolingual = z.record(z.string(), z.union([path, z.array(path)]));

const relatedSet = section({
  languages: languagesSchema.describe(
    "The codes of this set's two languages. One is often a language of the main pair.",
  ),
  parallel: pairs.describe('Its pairs, given like `data.parallel`.'),
  monolingual: monolingual.describe('Its untranslated text, given like `data.monolingual`.'),
  share: share.describe('Its share of each batch, which fades in fine-tuning. The default follows from its size.'),
  switch: z
    .boolean()
    .describe(
      "Whether pairs into the main target have their words switched to the main source's. The default is true.",
    ),
  serve: z
    .boolean()
    .describe('Whether the model is to translate between these languages too, so that they do not fade.'),
}).required({ languages: true });

const dataSchema = section({
  monolingual: monolingual.describe(
    'The file or files of untranslated text in each language. Either language may be left out.',
  ),
  parallel: pairs.describe(
    'The pairs to train on. Give a line-aligned file for each language, one bilingual file, or a list of either.',
  ),
  valid: pairs.describe(
    'The pairs that choose the best checkpoint, given like `parallel`. Without them, up to 1,000 training pairs are held out.',
  ),
  test: pairs.describe('The pairs to score on, given like `parallel`. Nothing is learned or chosen from them.'),
  related: z.array(relatedSet).max(64).describe("Other languages' text, which helps the model and is not scored."),
  encoding: z.string().describe('The encoding of the text files, such as "windows-1252". The default is UTF-8.'),
});

export const modelPartSchema = z.enum(['embeddings', 'encoder', 'cross-attention', 'decoder']);

const parentName = z.string().trim().min(1);
const parentKeys = section({
  name: parentName.describe("The model's name on the Hugging Face hub, or its folder."),
  revision: z
    .string()
    .regex(/^\w[\w./-]*$/, 'must be a commit, a branch or a tag')
    .describe("The hub's commit, branch or tag. The default is the latest, and a run records the commit that it took."),
  newSubwords: integer(0).describe(
    'At most this many sub-words are added for a language that the parent spells badly.',
  ),
  tags: z
    .record(z.string(), z.string())
    .describe("This gives a language the parent's tag of another, as in { hsb: ces_Latn }."),
  freeze: z.array(modelPartSchema).describe("These parts keep the parent's weights, which saves time and memory."),
});

const parentSchema = z
  .union([parentName, parentKeys])
  .describe('A public model to start from: its name on the Hugging Face hub, its folder, or `none`.');

const effortSchema = z
  .enum(['draft', 'standard', 'thorough'])
  .describe(
    'How much computing the defaults spend. `draft` takes about a quarter of the time of `standard`, and `thorough` three to four times as much.',
  );

export const CLEANING_RULES = ['copy', 'wrong script', 'swapped sides', 'mojibake', 'in test'] as const;

const cleaningSchema = section({
  maxWords: integer(0).describe('A pair is dropped if a side has more words than this. 0 sets no limit.'),
  maxLengthRatio: z
    .number()
    .min(0)
    .describe(
      'A pair is dropped if one side is over this many times as long as is usual beside the other. 0 sets no limit.',
    ),
  drop: z
    .array(z.enum(CLEANING_RULES))
    .describe(
      'Training pairs that break one of these rules are dropped. The default is all of them. `in test` drops what repeats the validation set too.',
    ),
});

const vocabularyKeys = {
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

const embeddingsSchema = section({
  dimensions: integer(2, 2048).describe('How many numbers each word2vec vector has.'),
  window: integer(1, 50).describe('How many tokens on each side of a token count as its context.'),
  negatives: integer(1, 100).describe('How many negative samples are drawn for each token.'),
  subsample: share.describe('Tokens that make up more than this share of the text are thinned out.'),
  minCount: integer(1).describe('A token that occurs less often than this gets no vector, and is never switched.'),
  epochs: integer(1).describe('How many passes word2vec makes over the text.'),
  threads: integer(0, 1024).describe('How many threads to use. 0 uses all cores. Only 1 gives the same vectors twice.'),
});

const sourceName = z.enum(['auto', 'induced', 'aligned', 'spelling', 'dictionary', 'remote']);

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
    .describe('Whether `auto` may add the `spelling` source to the aligned one. If not, it tries a mapping.'),
  omissions: z
    .boolean()
    .describe(
      'Whether the aligned lexicon may switch a word to nothing, if the other language often has no word for it.',
    ),
  maxWords: integer(2, 1_000_000).describe(
    'At most this many words of each language are read from vectors, guessed, or looked up on a server.',
  ),
  file: path.describe('The file of the `dictionary` source, which holds words or phrases and their translations.'),
  ...layoutKeys,
  name: z
    .string()
    .regex(LEXICON_SERVER_NAME, 'must be the name that the operator registered, such as "term-base"')
    .describe('The name of the server that the `remote` source asks.'),
});

const lexiconSchema = z.union([sourceSchema, z.array(sourceSchema).min(1).max(16)]);

const alignmentSchema = section({
  links: path.describe("A file of another aligner's links, in Pharaoh's format, to use in place of ours."),
  text: z
    .record(z.string(), path)
    .describe('For each language, the file that the links were made from. The default is `data.parallel`.'),
  phrases: path.describe("A phrase table in Moses's format, to use in place of the phrases that the links give."),
});

const preset = z.enum(['auto', 'light', 'tiny', 'small', 'base']);

const sizesSchema = section({
  architecture: z
    .enum(['macaronic', 'transformer'])
    .describe("Our own network, which learns several times as fast, or the papers', which exports to `transformers`."),
  preset: preset.describe(
    'The preset gives every size that is not spelled out. The default, `auto`, is `light`, widened for many pairs.',
  ),
  width: integer(2, 8192).describe('The width of the embeddings and of the hidden states.'),
  feedForward: integer(1, 65_536).describe('The inner width of the feed-forward blocks.'),
  heads: integer(1, 128).describe('How many attention heads there are. The number must divide the width.'),
  encoderLayers: integer(1, 64).describe('How many layers the encoder has.'),
  decoderLayers: integer(1, 64).describe('How many layers the decoder has.'),
  positions: integer(8, 4096).describe('The model reads and writes sentences of at most this many tokens.'),
  norm: z
    .enum(['pre', 'post'])
    .describe('Whether layer normalisation comes before each block, as in mBART, or after it, as in BART.'),
});

const modelSchema = z.union([preset, sizesSchema]).describe('The name of a preset, or a mapping of sizes.');

const scheduleKeys = {
  steps: integer(1).describe('Training stops after this many updates at the latest.'),
  batchTokens: integer(16).describe('How many tokens a batch has, counting the longer side of each example.'),
  accumulate: integer(1, 1024).describe('How many batches make one update.'),
  optimizer: z
    .enum(['muon', 'adam'])
    .describe('With `muon`, Muon updates the matrices inside the layers, and Adam the rest.'),
  learningRate: z.number().positive().describe('The peak of the learning rate.'),
  weightDecay: share.describe("Each step shrinks Muon's matrices by this share, times the learning rate."),
  warmupSteps: integer(0).describe('The learning rate rises to its peak over this many steps.'),
  decay: z.enum(['inverse-sqrt', 'linear', 'none']).describe('How the learning rate falls after the warm-up.'),
  dropout: share.describe("The share of the embeddings, and of every block's output, that is dropped in training."),
  labelSmoothing: share.describe("The share of each target's probability that is spread over the vocabulary."),
  softmaxSamples: integer(0).describe(
    "How many tokens the training softmax samples beside a batch's targets. 0 takes the whole vocabulary.",
  ),
  validateEvery: integer(1).describe('How many steps pass between validations.'),
  patience: integer(0).describe('Training stops after this many validations without improvement. 0 turns this off.'),
  average: integer(1, 100).describe('How many of the best checkpoints are averaged into the model.'),
};

const OBJECTIVE_NAMES = Object.keys(PRETRAINING) as ObjectiveName[];

const weights = section(
  Object.fromEntries(OBJECTIVE_NAMES.map((name) => [name, z.number().positive()])) as Record<
    ObjectiveName,
    z.ZodNumber
  >,
);

const phaseSchema = section({
  objective: z
    .union([z.enum([...OBJECTIVE_NAMES, 'none']), z.array(z.enum(OBJECTIVE_NAMES)).min(1), weights])
    .describe(
      'What to pre-train on. A list mixes objectives equally, and a mapping mixes them by weight. With many pairs, the default may be `none`.',
    ),
  variant: z
    .enum(['gloss', 'sentence', 'span'])
    .describe(
      'Whether CSP restores a sentence that is nearly all switched, one that is partly switched, or only a switched span, as in the paper.',
    ),
  ...scheduleKeys,
});

const pretrainSchema = z
  .union([phaseSchema, z.array(phaseSchema).min(1).max(16)])
  .describe('One phase of pre-training, or a list of phases that run in turn and share the default steps.');

const finetuneSchema = section({
  mode: z
    .enum(['semi-supervised', 'supervised', 'back-translation', 'unsupervised'])
    .describe(
      'What to learn from: the pairs and text that the model back-translates as it trains, the pairs alone, the pairs and text that is back-translated in rounds, or no pairs. The default follows from the data.',
    ),
  from: path.describe("An earlier run's `pretrained/` or `model/` folder to start from, in place of pre-training."),
  reset: z.array(modelPartSchema).describe('These parts of the model start from random weights.'),
  rehearsal: share.describe('This share of each batch is pre-training examples.'),
  synthetic: share.describe('In the semi-supervised mode, this share of the rest is back-translated text.'),
  switch: share.describe('This share of the pairs has a partly switched source.'),
  rounds: integer(1, 10).describe('How many times to back-translate and train again.'),
  sentences: integer(1).describe(
    'At most this many sentences are back-translated in a round. The default is never fewer than the pairs.',
  ),
  backTranslator: section({ rehearsal: share, ...scheduleKeys }).describe(
    'The keys of the schedule in which the first back-translator, which has only the real pairs, differs from this section.',
  ),
  denoising: share.describe(
    'In the unsupervised mode, denoising takes this share of the first batch, and fades to none. If the decoder was not pre-trained, the default is 0.5.',
  ),
  translateEvery: integer(1, 100).describe(
    'In the semi-supervised and unsupervised modes, back-translations are made for this many steps at a time.',
  ),
  sourceDropout: share.describe("In those two modes, this share of each back-translation's tokens is dropped."),
  ...scheduleKeys,
});

const codeSwitchedSchema = section({
  a: z
    .union([z.boolean(), path])
    .describe(
      'Whether to also score on sources in which some phrases are already translated. `true` takes aligned phrases, and a path takes those of a dictionary.',
    ),
  b: z
    .boolean()
    .describe('Whether to also score on sources in which some words are switched to their best lexicon entry.'),
  share: z.number().gt(0).max(1).describe("At most this share of a sentence's words is switched."),
});

const translateSchema = section({
  beam: integer(1, 100).describe('The beam size for translating the validation and test sets. 1 is greedy search.'),
});

const scoreSchema = section({
  holdOutFile: z
    .boolean()
    .describe(
      'Whether one small file of `data.parallel` is scored and not trained on, where three or more can spare one.',
    ),
  tokenize: z
    .enum(['auto', ...(Object.keys(BLEU_TOKENIZERS) as BleuTokenizerName[])])
    .describe(
      'How BLEU splits the target language into words. `auto` is `zh` for Chinese, `char` for other scripts without spaces, and otherwise `13a`.',
    ),
});

const sharingKeys = {
  memory: z
    .boolean()
    .describe(
      "Whether the model's folder keeps the training pairs as a translation memory. Whoever gets the model can then read them.",
    ),
  licence: z.string().trim().min(1).max(200).describe('The licence that the model card states, such as CC-BY-4.0.'),
};

const computingKeys = {
  engine: z
    .enum(ENGINE_CHOICES)
    .describe(
      'What trains the model. `auto` chooses XLA for a GPU, else TensorFlow where it can be set up, else ONNX Runtime.',
    ),
  precision: z
    .enum(['auto', 'float32', 'bfloat16'])
    .describe('The precision of matrix products in training. `auto` chooses bfloat16 where the device has it.'),
  seed: integer(0).describe('The seed for every random choice.'),
  checkpointSeconds: z.number().min(0).describe('How many seconds pass between checkpoints. It changes no result.'),
};

const systemSchema = section({
  directions: directionsSchema,
  data: dataSchema,
  parent: parentSchema,
  effort: effortSchema,
  cleaning: cleaningSchema,
  ...vocabularyKeys,
  embeddings: embeddingsSchema,
  lexicon: lexiconSchema,
  alignment: alignmentSchema,
  model: modelSchema,
  pretrain: pretrainSchema,
  finetune: finetuneSchema,
  terms: share.describe(
    "This share of the pairs, and of CSP's whole sentences, is shown a few terms, so that the model learns to inflect a glossary's.",
  ),
  codeSwitched: codeSwitchedSchema,
  translate: translateSchema,
  score: scoreSchema,
  ...sharingKeys,
  ...computingKeys,
});

export const recipeSchema = section({
  languages: languagesSchema,
  ...systemSchema.shape,
  compare: z
    .record(z.string(), systemSchema)
    .describe('More systems to train and compare. Each has a name, and the keys in which it differs from this one.'),
}).required({ languages: true, data: true });

/** What the user wrote, with no defaults. */
export type Recipe = z.infer<typeof recipeSchema>;
/** The recipe of one system, with that system's overrides applied. */
export type SystemRecipe = Omit<Recipe, 'compare'>;
export type Data = Recipe['data'];
export type RelatedSet = z.infer<typeof relatedSet>;
/** One bilingual file, with or without its layout, or a line-aligned file for each language. */
export type PairFiles = z.infer<typeof pairFiles>;
export type FileLayout = Omit<z.infer<typeof statedFile>, 'file'>;
export type Effort = z.infer<typeof effortSchema>;
export type Preset = z.infer<typeof preset>;
export type Sizes = Required<Omit<z.infer<typeof sizesSchema>, 'preset'>>;
export type Schedule = z.infer<z.ZodObject<typeof scheduleKeys>>;
/** One training of pre-training. */
export type Phase = Required<z.infer<typeof phaseSchema>>;
export type Finetuning = Filled<z.infer<typeof finetuneSchema>, 'from' | 'backTranslator'>;
export type ParentSettings = Filled<z.infer<typeof parentKeys>, 'revision'>;
export type LexiconSourceName = z.infer<typeof sourceName>;
/** A source reads only its own keys, so that changing `source` alone is enough. */
export type LexiconSource = Filled<
  Omit<z.infer<typeof sourceSchema>, 'source'>,
  'seeds' | 'vectors' | 'file' | 'name' | keyof FileLayout
> & { source: LexiconSourceName };

/** A system's recipe with every default filled in, which is itself a valid recipe. */
export interface Settings extends Filled<SystemRecipe, 'licence' | 'parent'> {
  parent?: ParentSettings;
  cleaning: Required<z.infer<typeof cleaningSchema>>;
  vocabulary: Required<z.infer<typeof vocabularyKeys.vocabulary>>;
  embeddings: Required<z.infer<typeof embeddingsSchema>>;
  lexicon: LexiconSource | LexiconSource[];
  model: Sizes;
  pretrain: Phase | Phase[] | { objective: 'none' };
  finetune: Finetuning;
  codeSwitched: Required<z.infer<typeof codeSwitchedSchema>>;
  translate: Required<z.infer<typeof translateSchema>>;
  score: Required<z.infer<typeof scoreSchema>>;
  precision: 'float32' | 'bfloat16';
}

/** Every key has a value, but those that have no default. */
type Filled<Keys, WithoutDefault extends keyof Keys> = Required<Omit<Keys, WithoutDefault>> &
  Pick<Keys, WithoutDefault>;
