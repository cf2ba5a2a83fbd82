// Our parameters have BART's names. This gives each its name and its scale in a family's own files.
import { Family, type Architecture } from '@macaronic/contracts';
import { headSizeOf, OUTPUT_BIAS, OUTPUT_TABLE, TOKEN_TABLE } from '@macaronic/transformer';

/** Lists the names that a parameter may have. An export writes the first. */
export function parentNamesOf(name: string, { design }: Architecture): string[] {
  if (name === OUTPUT_BIAS) return [name];
  const isT5 = design?.family === Family.T5;
  // A file holds tied tables once, under any of their names.
  const tables = [TOKEN_TABLE, 'encoder.embed_tokens.weight', 'decoder.embed_tokens.weight'];
  const names = name === TOKEN_TABLE || name === OUTPUT_TABLE ? tables : [isT5 ? inT5(name, design.gated) : name];
  const own = isT5 ? names : [...names.map((bare) => `model.${bare}`), ...names];
  return name === OUTPUT_TABLE ? [name, ...own] : name === TOKEN_TABLE ? [...own, OUTPUT_TABLE] : own;
}

/**
 * Gives the factor from a family's values to ours. T5 scales neither its embeddings nor its attention, and its weights
 * make up for that. With our scaling they are all of one size, and so can share a learning rate.
 */
export function scaleOf(name: string, architecture: Architecture): number {
  if (architecture.design?.family !== Family.T5) return 1;
  if (name === TOKEN_TABLE) return architecture.width ** -0.5;
  return name.endsWith('.q_proj.weight') ? Math.sqrt(headSizeOf(architecture)) : 1;
}

function inT5(name: string, gated: boolean): string {
  const feedForward = name.startsWith('decoder.') ? 'layer.2' : 'layer.1';
  const rules: [RegExp, string][] = [
    [/embed_distances/, 'block.0.layer.0.SelfAttention.relative_attention_bias'],
    [/^(\w+)\.layer_norm/, '$1.final_layer_norm'],
    [/layers\.(\d+)\.final_layer_norm/, `block.$1.${feedForward}.layer_norm`],
    [/layers\.(\d+)\.self_attn_layer_norm/, 'block.$1.layer.0.layer_norm'],
    [/layers\.(\d+)\.encoder_attn_layer_norm/, 'block.$1.layer.1.layer_norm'],
    [/layers\.(\d+)\.self_attn\.(\w)\w+/, 'block.$1.layer.0.SelfAttention.$2'],
    [/layers\.(\d+)\.encoder_attn\.(\w)\w+/, 'block.$1.layer.1.EncDecAttention.$2'],
    [/layers\.(\d+)\.fc1_linear/, `block.$1.${feedForward}.DenseReluDense.wi_1`],
    [/layers\.(\d+)\.fc1/, `block.$1.${feedForward}.DenseReluDense.${gated ? 'wi_0' : 'wi'}`],
    [/layers\.(\d+)\.fc2/, `block.$1.${feedForward}.DenseReluDense.wo`],
  ];
  const rule = rules.find(([pattern]) => pattern.test(name));
  return rule ? name.replace(...rule) : name;
}
