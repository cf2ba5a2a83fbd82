import { BleuTokenizer, required, type EvaluatorService, type Text } from '@macaronic/contracts';
import { allLines } from '@macaronic/corpus';
import { readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { evaluate, sentenceScores } from '@macaronic/metrics';

const EXTREMES = 6;

/** Scores a system's translations, and picks out its best and worst lines. */
export const score: JobFunction<typeof EvaluatorService.method.score> = async (request, { store }) => {
  const linesOf = (text: Text): Promise<string[]> => allLines(readText(store, text));
  const translations = {
    hypotheses: await linesOf(required(request.hypotheses, 'hypotheses')),
    references: await Promise.all(request.references.map(linesOf)),
    baseline: request.baseline && (await linesOf(request.baseline)),
  };
  const scoring = request.scoring ?? { tokenizer: BleuTokenizer.BLEU_TOKENIZER_13A, lowercase: false };
  const scores = sentenceScores(translations, scoring);
  // Of lines that score alike, the longer shows more.
  const lengths = translations.hypotheses.map(({ length }) => length);
  const extremes = (sign: number): { line: number; chrf: number }[] =>
    scores
      .map((chrf, line) => ({ line, chrf }))
      .filter(({ line }) => translations.references[0][line] !== '')
      .sort((a, b) => sign * (a.chrf - b.chrf) || lengths[b.line] - lengths[a.line])
      .slice(0, Math.min(EXTREMES, scores.length / 2));
  return { ...evaluate(translations, { ...scoring, confidence: true }), best: extremes(-1), worst: extremes(1) };
};
