import {
  BleuTokenizer,
  EvaluatorService,
  required,
  TranslatorService,
  type Model,
  type Scores,
  type Text,
} from '@macaronic/contracts';
import { SET_NAMES } from '@macaronic/report';
import { isChinese } from '@macaronic/subword';
import { type Settings, PRECISIONS } from '@macaronic/recipe';
import type { System } from './system.ts';
import type { ScoredSet } from './test-sets.ts';

export interface Translated extends ScoredSet {
  readonly translations: Text;
  readonly placeholders: { total: number; intact: number };
}

/** For translations into language `to`. */
export function scoringOf(
  { languages, lowercase }: Settings,
  to = 1,
): { tokenizer: BleuTokenizer; lowercase: boolean } {
  const chinese = isChinese(languages[to]);
  return { tokenizer: chinese ? BleuTokenizer.BLEU_TOKENIZER_ZH : BleuTokenizer.BLEU_TOKENIZER_13A, lowercase };
}

export async function translateSets(system: System, model: Model, sets: ScoredSet[]): Promise<Translated[]> {
  const { languages, translate, precision } = system.settings;
  const translated: Translated[] = [];
  for (const { set, text } of sets) {
    const {
      translations,
      warnings,
      placeholders: total,
      intact,
    } = await system.run(`translate ${SET_NAMES[set]}`, TranslatorService.method.translate, {
      model,
      text: text.source,
      to: languages[1],
      beam: translate.beam,
      precision: PRECISIONS[precision],
    });
    warnAbout(system, set, warnings);
    translated.push({
      set,
      text,
      translations: required(translations, 'translations'),
      placeholders: { total, intact },
    });
  }
  return translated;
}

/** `baseline` holds the translations of the system to test against; only those of the same sentences count. */
export async function score(
  system: System,
  { set, text, translations }: Translated,
  baseline: Translated[],
): Promise<Scores> {
  const comparable = baseline.find(
    (other) =>
      other.set === set &&
      (['source', 'target'] as const).every((side) => other.text[side]?.lines?.digest === text[side]?.lines?.digest),
  );
  const scores = await system.run(`score ${SET_NAMES[set]}`, EvaluatorService.method.score, {
    hypotheses: translations,
    references: [required(text.target, 'references')],
    scoring: scoringOf(system.settings),
    baseline: comparable?.translations,
  });
  warnAbout(system, set, scores.warnings);
  return scores;
}

/** What a system that copies its input would get. */
export function scoreUntranslated(system: System, { set, text }: ScoredSet): Promise<Scores> {
  return system.run(`score ${SET_NAMES[set]}, untranslated`, EvaluatorService.method.score, {
    hypotheses: text.source,
    references: [required(text.target, 'references')],
    scoring: scoringOf(system.settings),
  });
}

function warnAbout({ runner, name }: System, set: Translated['set'], warnings: string[]): void {
  runner.warn(...warnings.map((warning) => `${name}, ${SET_NAMES[set]}: ${warning}`));
}
