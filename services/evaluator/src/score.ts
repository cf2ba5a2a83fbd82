import { BleuTokenizer, required, type EvaluatorService, type Text } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { evaluate } from '@macaronic/metrics';

export const score: JobFunction<typeof EvaluatorService.method.score> = async (request, { store }) => {
  const linesOf = async (text: Text): Promise<string[]> => {
    const lines: string[] = [];
    for await (const line of readText(store, text)) lines.push(line);
    return lines;
  };
  const translations = {
    hypotheses: await linesOf(required(request.hypotheses, 'hypotheses')),
    references: await Promise.all(request.references.map(linesOf)),
    baseline: request.baseline && (await linesOf(request.baseline)),
  };
  return evaluate(translations, request.scoring ?? { tokenizer: BleuTokenizer.BLEU_TOKENIZER_13A, lowercase: false });
};
