import { type Architecture, type Direction, NormLayout } from '@macaronic/contracts';
import { SPECIAL } from '@macaronic/subword';

/** This is the key of config.json that tells an export from another model. It holds the direction. */
export const EXPORT_MARK = 'macaronic_direction';

const TOKEN_IDS = {
  pad_token_id: SPECIAL.pad,
  bos_token_id: SPECIAL.start,
  eos_token_id: SPECIAL.end,
  decoder_start_token_id: SPECIAL.start,
};

/** Gives the contents of config.json. */
export function modelConfig(architecture: Architecture, vocabulary: number, { from, to }: Direction): object {
  const { width, feedForward, heads, encoderLayers, decoderLayers, positions, norm } = architecture;
  const family = norm === NormLayout.PRE ? 'MBart' : 'Bart';
  return {
    architectures: [`${family}ForConditionalGeneration`],
    model_type: family.toLowerCase(),
    [EXPORT_MARK]: { from, to },
    is_encoder_decoder: true,
    vocab_size: vocabulary,
    d_model: width,
    max_position_embeddings: positions,
    encoder_layers: encoderLayers,
    decoder_layers: decoderLayers,
    encoder_attention_heads: heads,
    decoder_attention_heads: heads,
    encoder_ffn_dim: feedForward,
    decoder_ffn_dim: feedForward,
    // Only CTranslate2's converter reads this.
    normalize_before: norm === NormLayout.PRE,
    activation_function: 'relu',
    scale_embedding: true,
    tie_word_embeddings: true,
    ...TOKEN_IDS,
    // Both families would otherwise replace the last token of a translation that reaches the limit.
    forced_eos_token_id: null,
  };
}

/** Gives the contents of generation_config.json, which sets our search as far as `generate` has words for it. */
export function generationConfig({ positions }: Architecture, beam: number): object {
  return {
    ...TOKEN_IDS,
    num_beams: beam,
    early_stopping: false,
    // It counts the start token.
    max_length: positions + 1,
    suppress_tokens: [SPECIAL.pad, SPECIAL.start, SPECIAL.mask],
    // Ending at once would give an empty translation.
    begin_suppress_tokens: [SPECIAL.end],
  };
}
