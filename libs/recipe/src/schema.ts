import { z } from 'zod';
import { section } from './keys.ts';
import { alignmentSchema } from './sections/alignment.ts';
import { cleaningSchema } from './sections/cleaning.ts';
import { codeSwitchedSchema } from './sections/code-switched.ts';
import { computingKeys } from './sections/computing.ts';
import { dataSchema } from './sections/data.ts';
import { effortSchema } from './sections/effort.ts';
import { embeddingsSchema } from './sections/embeddings.ts';
import { finetuneSchema } from './sections/finetune.ts';
import { directionsSchema, languagesSchema } from './sections/languages.ts';
import { lexiconSchema } from './sections/lexicon.ts';
import { modelSchema } from './sections/model.ts';
import { parentSchema } from './sections/parent.ts';
import { pretrainSchema } from './sections/pretrain.ts';
import { scoreSchema } from './sections/score.ts';
import { sharingKeys } from './sections/sharing.ts';
import { textVersionSchema } from './sections/text-version.ts';
import { translateSchema } from './sections/translate.ts';
import { vocabularyKeys } from './sections/vocabulary.ts';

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
  codeSwitched: codeSwitchedSchema,
  translate: translateSchema,
  score: scoreSchema,
  ...sharingKeys,
  ...computingKeys,
  textVersion: textVersionSchema,
});

export const recipeSchema = section({
  languages: languagesSchema,
  ...systemSchema.shape,
  compare: z
    .record(z.string(), systemSchema)
    .describe('More systems to train and compare. Each has a name, and the keys in which it differs from this one.'),
}).required({ languages: true, data: true });

/** A recipe holds what the user wrote, with no defaults. */
export type Recipe = z.infer<typeof recipeSchema>;
/** This is the recipe of one system, with that system's overrides applied. */
export type SystemRecipe = Omit<Recipe, 'compare'>;
