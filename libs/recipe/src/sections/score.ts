// The section `score` says how translations are scored.
import type { BleuTokenizer } from '@macaronic/contracts';
import { BLEU_TOKENIZERS, type BleuTokenizerName } from '@macaronic/metrics';
import { isChinese } from '@macaronic/subword';
import { z } from 'zod';
import { section } from '../keys.ts';

export const scoreSchema = section({
  tokenize: z
    .enum(['auto', ...(Object.keys(BLEU_TOKENIZERS) as BleuTokenizerName[])])
    .describe(
      'How BLEU splits the target language into words. `auto` is `zh` for Chinese, `char` for other scripts without spaces, and otherwise `13a`.',
    ),
});

export type Score = Required<z.infer<typeof scoreSchema>>;

export const SCORE_DEFAULTS: Score = { tokenize: 'auto' };

/** Chooses the tokeniser for translations into a language. */
export function toBleuTokenizer({ tokenize }: Score, language: string, unspaced: boolean): BleuTokenizer {
  if (tokenize !== 'auto') return BLEU_TOKENIZERS[tokenize];
  return BLEU_TOKENIZERS[isChinese(language) ? 'zh' : unspaced ? 'char' : '13a'];
}
