import { badInput, required, type Artifact, type Model } from '@macaronic/contracts';
import { decodeModelConfig, decodeModelNotes, type ModelCard } from '@macaronic/formats';
import { allLanguagesOf, modelFiles, trainedOnFile, type SystemRecipe } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';

/**
 * Opens the model of `finetune.from`, if any, and gives the recipe that model's vocabulary and letter case. `trainedOn` holds
 * the fingerprints of its pairs.
 */
export async function withEarlierModel(
  runner: SystemRunner,
  recipe: SystemRecipe,
): Promise<{ recipe: SystemRecipe; earlier?: Model; trainedOn?: Artifact; card?: ModelCard }> {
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
  const { size, lowercase } = required(earlier.vocabulary, 'vocabulary');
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
  return {
    recipe: { ...recipe, lowercase, vocabulary: { size } },
    earlier,
    trainedOn,
    card: decodeModelNotes(json, paths.config).card,
  };
}
