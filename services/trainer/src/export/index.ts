import type { ArtifactStore } from '@macaronic/artifacts';
import { type Direction, type Model, required } from '@macaronic/contracts';
import { isChinese, loadTokenizer, replacementTable, SPECIAL, type Tokenizer } from '@macaronic/subword';
import { readWeights, tokenizerOf } from '@macaronic/transformer';
import { generationConfig, modelConfig } from './configs.ts';
import { exportTokenizer, tokenizerConfig } from './tokenizer.ts';
import { exportWeights } from './weights.ts';

export { EXPORT_MARK } from './configs.ts';

export interface Exported {
  /** These are the contents of the folder's files, by name. */
  readonly files: Record<string, Uint8Array>;
  /** This is what the model needs and the folder cannot hold. */
  readonly warnings: string[];
}

/** Writes one direction of a model as a Hugging Face folder: mBART if it is pre-norm, and BART if it is post-norm. */
export async function exportModel(
  store: ArtifactStore,
  model: Model,
  direction: Direction,
  beam: number,
): Promise<Exported> {
  const architecture = required(model.architecture, 'architecture');
  const vocabulary = required(model.vocabulary, 'vocabulary');
  const tokenizer = await loadTokenizer(store, vocabulary);
  const tokenizerJson = new TextDecoder().decode(await store.read(tokenizerOf(model)));
  const rules = vocabulary.preparation.at(model.languages.indexOf(direction.from))?.replacements ?? [];
  const replacements = replacementTable(rules, vocabulary.lowercase);
  const json = (value: object): Uint8Array => Buffer.from(`${JSON.stringify(value, undefined, 2)}\n`);
  return {
    files: {
      'model.safetensors': exportWeights(await readWeights(store, model), model.languages.indexOf(direction.to)),
      'config.json': json(modelConfig(architecture, vocabulary.size, direction)),
      'generation_config.json': json(generationConfig(architecture, beam)),
      'tokenizer.json': Buffer.from(exportTokenizer(tokenizerJson, tokenizer.token(SPECIAL.end), replacements)),
      'tokenizer_config.json': json(tokenizerConfig((id) => tokenizer.token(id), architecture.positions)),
    },
    warnings: warningsFor(direction, tokenizer),
  };
}

function warningsFor({ from, to }: Direction, { placeholders }: Tokenizer): string[] {
  return [
    isChinese(from) &&
      'The exported tokenizer cannot cut Chinese into words, as this model needs. Cut its input with jieba, and join the words with spaces.',
    isChinese(to) && 'The exported model writes Chinese with spaces between the words. Remove them from its output.',
    placeholders > 0 &&
      'The exported tokenizer cannot protect placeholders, tags and URLs, and this model never saw them as text. ' +
        'Translate lines that have them with "macaronic translate" or "macaronic serve".',
  ].filter((warning) => warning !== false);
}
