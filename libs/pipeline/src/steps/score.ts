import { BleuTokenizer, EvaluatorService, type Direction, type Scores, type Text } from '@macaronic/contracts';
import type { Settings } from '@macaronic/recipe';
import { SET_NAMES } from '@macaronic/report';
import { isChinese } from '@macaronic/subword';
import type { SystemRunner } from '../runner.ts';
import { warnAbout, type TestSet } from './test-sets.ts';
import type { TranslatedSet } from './translate.ts';

type ScoreSettings = Pick<Settings, 'lowercase'>;

/** Says how translations in a direction are scored. */
export function scoringOf(
  { lowercase }: ScoreSettings,
  { to }: Direction,
): { tokenizer: BleuTokenizer; lowercase: boolean } {
  return { tokenizer: isChinese(to) ? BleuTokenizer.BLEU_TOKENIZER_ZH : BleuTokenizer.BLEU_TOKENIZER_13A, lowercase };
}

/** Scores a set's translations, and tests them against the `baseline`'s translations of the very same set, if any. */
export async function scoreSet(
  runner: SystemRunner,
  settings: ScoreSettings,
  translated: TranslatedSet,
  baseline: TranslatedSet[],
): Promise<Scores> {
  const { name, direction, source, target, translations } = translated;
  const comparable = baseline.find(
    (other) => other.name === name && isSameText(other.source, source) && isSameText(other.target, target),
  );
  const scores = await runner.run(`score ${SET_NAMES[name]}`, EvaluatorService.method.score, {
    hypotheses: translations,
    references: [target],
    scoring: scoringOf(settings, direction),
    baseline: comparable?.translations,
  });
  warnAbout(runner, translated, scores.warnings);
  return scores;
}

/** Gives the scores of a system that only copies its input. */
export function scoreUntranslated(
  runner: SystemRunner,
  settings: ScoreSettings,
  { name, direction, source, target }: TestSet,
): Promise<Scores> {
  return runner.run(`score ${SET_NAMES[name]}, untranslated`, EvaluatorService.method.score, {
    hypotheses: source,
    references: [target],
    scoring: scoringOf(settings, direction),
  });
}

function isSameText(a: Text, b: Text): boolean {
  return a.lines?.digest === b.lines?.digest;
}
