import { badInput } from '@macaronic/contracts';
import { encodeSafetensors, type StoredTensor } from '@macaronic/formats';
import { LANGUAGE_TABLE, TOKEN_TABLE, type Weights } from '@macaronic/transformer';

/** BART and mBART look position p up in row p + 2. */
const POSITION_OFFSET = 2;

/** Gives model.safetensors for a BART or mBART that writes the model's `language`-th language. */
export function exportWeights(weights: Weights, language: number): Uint8Array {
  const tokens = weights.get(TOKEN_TABLE);
  const languages = weights.get(LANGUAGE_TABLE);
  if (!tokens || !languages) throw badInput('The weights are not those of a translation model.');
  const [vocabulary, width] = tokens.shape;
  const languageVector = languages.values.subarray(language * width, (language + 1) * width);

  const tensors = new Map<string, StoredTensor>();
  for (const [name, tensor] of weights) {
    if (name === 'encoder.embed_positions.weight') tensors.set(`model.${name}`, positionTable(tensor));
    else if (name === 'decoder.embed_positions.weight')
      tensors.set(`model.${name}`, positionTable(tensor, languageVector));
    else if (name !== LANGUAGE_TABLE) tensors.set(`model.${name}`, tensor);
  }
  tensors.set('final_logits_bias', { shape: [1, vocabulary], values: new Float32Array(vocabulary) });
  return encodeSafetensors({ kind: 'export', version: 1 }, { tensors, metadata: { format: 'pt' } });
}

/** [positions, width] → [positions + 2, width], with `added` [width] in each row that is read. */
function positionTable({ shape: [positions, width], values }: StoredTensor, added?: ArrayLike<number>): StoredTensor {
  const table = new Float32Array((positions + POSITION_OFFSET) * width);
  values.forEach((value, index) => (table[POSITION_OFFSET * width + index] = value + (added?.[index % width] ?? 0)));
  return { shape: [positions + POSITION_OFFSET, width], values: table };
}
