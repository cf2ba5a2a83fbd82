import { badInput, NormLayout, required, type Model } from '@macaronic/contracts';
import { decodeModelConfig } from '@macaronic/formats';
import { modelFiles, type SystemRecipe } from '@macaronic/recipe';
import type { Runner } from './runner.ts';

/** The model of `finetune.from`, and the recipe with that model's sizes and letter case in place of its own. */
export async function withEarlierModel(
  runner: Runner,
  recipe: SystemRecipe,
): Promise<{ recipe: SystemRecipe; earlier?: Model }> {
  const from = recipe.finetune?.from;
  if (!from) return { recipe };
  const paths = modelFiles(from);
  const [config, weights, tokenizer] = [paths.config, paths.weights, paths.tokenizer].map((path) =>
    required(runner.file(path).content, path),
  );
  const earlier = decodeModelConfig(
    new TextDecoder().decode(await runner.store.read(config)),
    paths.config,
    weights,
    tokenizer,
  );
  if (earlier.languages.join() !== recipe.languages.join()) {
    throw badInput(
      `The model in ${from} has the languages [${earlier.languages.join(', ')}]. Give the recipe the same, in that order.`,
    );
  }
  const { width, feedForward, heads, encoderLayers, decoderLayers, positions, norm } = required(
    earlier.architecture,
    'architecture',
  );
  const { size, lowercase } = required(earlier.vocabulary, 'vocabulary');
  if (recipe.model || recipe.vocabulary || (recipe.lowercase ?? lowercase) !== lowercase) {
    runner.note(`The sizes, the vocabulary and the letter case are those of the model in ${from}.`);
  }
  const model = {
    width,
    feedForward,
    heads,
    encoderLayers,
    decoderLayers,
    positions,
    norm: norm === NormLayout.PRE ? ('pre' as const) : ('post' as const),
  };
  return { recipe: { ...recipe, model, lowercase, vocabulary: { size } }, earlier };
}
