import { badInput, required, type Artifact, type Model, type Vocabulary } from '@macaronic/contracts';
import { decodeModelConfig, decodeModelNotes, type ModelNotes } from '@macaronic/formats';
import {
  allLanguagesOf,
  FIRST_DENOISING,
  toReplacements,
  modelFiles,
  trainedOnFile,
  type SystemRecipe,
} from '@macaronic/recipe';
import { readWeights } from '@macaronic/transformer';
import type { SystemRunner } from '../runner.ts';

type Replace = NonNullable<SystemRecipe['replace']>;

/** This is the model of `finetune.from`. */
export interface EarlierModel {
  readonly model: Model;
  /** These are the fingerprints of its pairs. */
  readonly trainedOn?: Artifact;
  readonly notes: ModelNotes;
  /** Only its encoder was trained, as by ALM, MLM or TLM. */
  readonly decoderIsUntrained: boolean;
}

/** Opens the model of `finetune.from`, if any, and gives the recipe that model's vocabulary and text rules. */
export async function withEarlierModel(
  runner: SystemRunner,
  recipe: SystemRecipe,
): Promise<{ recipe: SystemRecipe; earlier?: EarlierModel }> {
  const from = recipe.finetune?.from;
  if (!from) return { recipe };
  const paths = modelFiles(from);
  const [config, weights, tokenizer] = [paths.config, paths.weights, paths.tokenizer].map((path) =>
    required(runner.file(path).content, path),
  );
  const json = new TextDecoder().decode(await runner.store.read(config));
  const earlier = decodeModelConfig(json, paths.config, weights, tokenizer);
  if (
    !allLanguagesOf(recipe).every((language, id) =>
      id < 2 ? earlier.languages[id] === language : earlier.languages.includes(language),
    )
  ) {
    throw badInput(
      `The model in ${from} has the languages [${earlier.languages.join(', ')}]. Give the recipe the same, in that order.`,
    );
  }
  const vocabulary = required(earlier.vocabulary, 'vocabulary');
  const { size, lowercase } = vocabulary;
  if (recipe.model || recipe.vocabulary || (recipe.lowercase ?? lowercase) !== lowercase) {
    runner.note(`The sizes, the vocabulary and the letter case are those of the model in ${from}.`);
  }
  const trainedOn = runner.optionalFile(trainedOnFile(from))?.content;
  if (!trainedOn && !recipe.data.valid) {
    runner.warn(
      `The model in ${from} does not record what it trained on. If it saw these pairs, the validation score is too ` +
        'high. Give `data.valid` pairs that are new to it.',
    );
  }
  // The recipe's rules for a language take the place of the model's.
  const replace = { ...replacementsOf(vocabulary), ...recipe.replace };
  const model = { ...earlier, vocabulary: withReplacements(vocabulary, replace) };
  // Biases start at zero, and no training leaves them there.
  const bias = (await readWeights(runner.store, earlier)).get('decoder.layers.0.fc1.bias');
  const decoderIsUntrained = bias !== undefined && Array.from(bias.values).every((value) => value === 0);
  const finetune = { ...(decoderIsUntrained && { denoising: FIRST_DENOISING }), ...recipe.finetune };
  return {
    recipe: { ...recipe, finetune, lowercase, replace, vocabulary: { size } },
    earlier: { model, trainedOn, notes: decodeModelNotes(json, paths.config), decoderIsUntrained },
  };
}

function replacementsOf({ preparation }: Vocabulary): Replace {
  const ruled = preparation.filter(({ replacements }) => replacements.length > 0);
  return Object.fromEntries(
    ruled.map(({ language, replacements }) => [
      language,
      Object.fromEntries(replacements.map(({ from, to }) => [from, to])),
    ]),
  );
}

function withReplacements(vocabulary: Vocabulary, replace: Replace): Vocabulary {
  const preparation = vocabulary.preparation.map((own) => ({
    ...own,
    replacements: toReplacements(replace[own.language]),
  }));
  return { ...vocabulary, preparation };
}
