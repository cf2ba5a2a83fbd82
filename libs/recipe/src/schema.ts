import { MIN_VOCABULARY_SIZE } from '@macaronic/subword';
import { z } from 'zod';
import { alignmentSchema, lexiconSchema } from './lexicon.ts';
import { OBJECTIVE_NAMES } from './objectives.ts';
import { preparationKeys } from './preparation.ts';
import { path, section, share, whole } from './section.ts';

const language = z.string().regex(/^[A-Za-z][\w-]*$/, 'must be a language code such as "en" or "pt-BR"');
const pairFiles = z.union([path, z.record(z.string(), path)]);
const pairs = z.union([path, z.record(z.string(), path), z.array(pairFiles)]);

const schedule = {
  steps: whole(1).describe('The most updates.'),
  batchTokens: whole(16).describe('Tokens a batch, counted on the longer side of each example.'),
  accumulate: whole(1, 1024).describe('Batches to an update.'),
  learningRate: z.number().positive().describe("Adam's peak rate."),
  warmupSteps: whole(0).describe('Steps over which the rate rises to its peak.'),
  decay: z.enum(['inverse-sqrt', 'linear', 'none']).describe('How the rate falls after the warm-up.'),
  dropout: share.describe('On the embeddings, and on the output of every block.'),
  labelSmoothing: share.describe('The share of each target that is spread over the vocabulary.'),
  softmaxSamples: whole(0).describe("Tokens beside a batch's targets in the training softmax; 0 is all."),
  validateEvery: whole(1).describe('Steps between validations.'),
  patience: whole(0).describe('Stop after this many validations without improvement; 0 never stops.'),
  average: whole(1, 100).describe('How many of the best checkpoints to average.'),
};

const objective = z.enum(OBJECTIVE_NAMES);
const weights = section(
  Object.fromEntries(OBJECTIVE_NAMES.map((name) => [name, z.number().positive()])) as Record<
    z.infer<typeof objective>,
    z.ZodNumber
  >,
);
const phase = section({
  objective: z
    .union([z.enum([...OBJECTIVE_NAMES, 'none']), z.array(objective).min(1), weights])
    .describe('What to pre-train on. A list mixes objectives equally, and a mapping mixes them by weight.'),
  variant: z.enum(['sentence', 'span']).describe("For CSP: restore the whole sentence, or only the paper's span."),
  ...schedule,
});

const preset = z.enum(['tiny', 'small', 'base']);

const systemSchema = section({
  directions: z
    .enum(['forward', 'both'])
    .describe('Whether to train from the target language too. Only forward is scored.'),
  data: section({
    monolingual: z
      .record(z.string(), z.union([path, z.array(path)]))
      .describe('Files by language; either may be absent.'),
    parallel: pairs.describe('Line-aligned files by language, one bilingual file, or a list of either.'),
    valid: pairs.describe('Like `parallel`. When absent, up to 1,000 of its pairs are held out.'),
    test: pairs.describe('Like `parallel`. It is only translated and scored.'),
    encoding: z.string().describe('Of the text files, such as "windows-1252". When absent, UTF-8.'),
  }),
  cleaning: section({
    maxWords: whole(0).describe('The longest side of a pair; 0 is no limit.'),
    maxLengthRatio: z.number().min(0).describe('Of the sides of a pair, in characters; 0 is no limit.'),
  }),
  ...preparationKeys,
  vocabulary: section({
    size: whole(MIN_VOCABULARY_SIZE, 1_000_000).describe('The most sub-word tokens, shared by both languages.'),
  }),
  embeddings: section({
    dimensions: whole(2, 2048).describe('Of the word2vec vectors.'),
    window: whole(1, 50).describe('Tokens on each side.'),
    negatives: whole(1, 100).describe('Negative samples.'),
    subsample: share.describe('The frequency above which tokens are thinned out.'),
    minCount: whole(1).describe('Rarer tokens get no vector, and are never switched.'),
    epochs: whole(1).describe('Passes over the text.'),
    threads: whole(0, 1024).describe('0 is all cores. Only 1 gives the same vectors twice.'),
  }),
  lexicon: lexiconSchema,
  alignment: alignmentSchema,
  model: z
    .union([
      preset,
      section({
        preset: preset.describe('Gives the sizes that are not spelled out.'),
        width: whole(2, 8192).describe('Of the embeddings and states.'),
        feedForward: whole(1, 65_536).describe('The inner width of the feed-forward blocks.'),
        heads: whole(1, 128).describe('Attention heads. They must divide the width.'),
        encoderLayers: whole(1, 64).describe('Layers of the encoder.'),
        decoderLayers: whole(1, 64).describe('Layers of the decoder.'),
        positions: whole(8, 4096).describe('The longest sentence, in tokens.'),
        norm: z.enum(['pre', 'post']).describe("Norms before each block (mBART's layout) or after it (BART's)."),
      }),
    ])
    .describe('A preset, or sizes.'),
  pretrain: z
    .union([phase, z.array(phase).min(1).max(16)])
    .describe('One phase, or a list of phases to run in turn, which share the default steps.'),
  finetune: section({
    mode: z
      .enum(['supervised', 'back-translation', 'unsupervised'])
      .describe('With no pairs, the default is unsupervised.'),
    from: path.describe("An earlier run's `pretrained/` or `model/` folder, in place of pre-training."),
    reset: z
      .array(z.enum(['embeddings', 'encoder', 'cross-attention', 'decoder']))
      .describe('The parts that start from random weights.'),
    rehearsal: share.describe('The share of each batch that is pre-training examples.'),
    switch: share.describe('The share of the pairs whose source is partly switched, as a glossary needs.'),
    rounds: whole(1, 10).describe('Of back-translation.'),
    sentences: whole(1).describe('The most to back-translate in a round. The default is never fewer than the pairs.'),
    denoising: share.describe(
      'Unsupervised: the share of the first batch that is denoising. It falls to 0. If the decoder was not pre-trained, the default is 0.5.',
    ),
    translateEvery: whole(1, 100).describe('Unsupervised: back-translations are made for this many steps at a time.'),
    sourceDropout: share.describe("Unsupervised: the share of each back-translation's tokens that is dropped."),
    ...schedule,
  }),
  codeSwitched: section({
    a: z
      .union([z.boolean(), path])
      .describe('Also score with phrases switched: aligned ones, or those of this dictionary.'),
    b: z.boolean().describe('Also score with words switched to their nearest words.'),
    share: z.number().gt(0).max(1).describe("The most of a sentence's words to switch."),
  }),
  translate: section({ beam: whole(1, 100).describe('For the validation and test sets; 1 is greedy search.') }),
  precision: z.enum(['auto', 'float32', 'bfloat16']).describe('Of matrix products. `auto` follows the processor.'),
  seed: whole(0).describe('Of every random choice.'),
  checkpointSeconds: z.number().min(0).describe('Time between checkpoints. It does not change the result.'),
});

export const recipeSchema = section({
  languages: z.tuple([language, language]).describe('The source language, then the target language.'),
  ...systemSchema.shape,
  compare: z.record(z.string(), systemSchema).describe('More systems by name, each a set of overrides.'),
}).required({ languages: true, data: true });

export type Recipe = z.infer<typeof recipeSchema>;
export type SystemRecipe = Omit<Recipe, 'compare'>;
export type PairsRecipe = z.infer<typeof pairs>;
export type PhaseRecipe = z.infer<typeof phase>;
export type ScheduleRecipe = Required<Pick<PhaseRecipe, keyof typeof schedule>>;
