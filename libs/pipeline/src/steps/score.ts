import { EvaluatorService, type Scores, type Text } from '@macaronic/contracts';
import { SET_NAMES } from '@macaronic/report';
import type { SystemRunner } from '../runner.ts';
import { warnAbout, type TestSet } from './test-sets.ts';
import type { TranslatedSet } from './translate.ts';

/** Scores a set's translations, and tests them against the `baseline`'s translations of the very same set, if any. */
export async function scoreSet(
  runner: SystemRunner,
  translated: TranslatedSet,
  baseline: TranslatedSet[],
): Promise<Scores> {
  const { name, scoring, source, target, translations } = translated;
  const comparable = baseline.find(
    (other) => other.name === name && isSameText(other.source, source) && isSameText(other.target, target),
  );
  const scores = await runner.run(`score ${SET_NAMES[name]}`, EvaluatorService.method.score, {
    hypotheses: translations,
    references: [target],
    scoring,
    baseline: comparable?.translations,
  });
  warnAbout(runner, translated, scores.warnings);
  return scores;
}

/** Gives the scores of a system that only copies its input. */
export function scoreUntranslated(runner: SystemRunner, { name, scoring, source, target }: TestSet): Promise<Scores> {
  return runner.run(`score ${SET_NAMES[name]}, untranslated`, EvaluatorService.method.score, {
    hypotheses: source,
    references: [target],
    scoring,
  });
}

function isSameText(a: Text, b: Text): boolean {
  return a.lines?.digest === b.lines?.digest;
}
