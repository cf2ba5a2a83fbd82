import {
  BleuTokenizer,
  EvaluatorService,
  required,
  TranslatorService,
  type Model,
  type ParallelText,
  type Scores,
  type Text,
} from '@macaronic/contracts';
import type { Settings } from './recipe/defaults.ts';
import type { System } from './system.ts';
import { PRECISIONS } from './train.ts';

const SET_NAMES = { valid: 'validation', test: 'test' };

export interface Translated {
  readonly set: keyof typeof SET_NAMES;
  readonly text: ParallelText;
  readonly translations: Text;
}

export function scoringOf({ languages, lowercase }: Settings): { tokenizer: BleuTokenizer; lowercase: boolean } {
  const chinese = /^(zh|zho|cmn|yue)($|[-_])/i.test(languages[1]);
  return { tokenizer: chinese ? BleuTokenizer.BLEU_TOKENIZER_ZH : BleuTokenizer.BLEU_TOKENIZER_13A, lowercase };
}

/** Translates the validation and test sets, where the system has them. */
export async function translateSets(system: System, model: Model): Promise<Translated[]> {
  const { languages, translate, precision } = system.settings;
  const translated: Translated[] = [];
  for (const set of ['valid', 'test'] as const) {
    const text = system.corpus[set];
    if (!text) continue;
    const { translations, warnings } = await system.run(
      `translate the ${SET_NAMES[set]} set`,
      TranslatorService.method.translate,
      {
        model,
        text: text.source,
        to: languages[1],
        beam: translate.beam,
        precision: PRECISIONS[precision],
      },
    );
    warnAbout(system, set, warnings);
    translated.push({ set, text, translations: required(translations, 'translations') });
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
    (other) => other.set === set && other.text.target?.lines?.digest === text.target?.lines?.digest,
  );
  const scores = await system.run(`score the ${SET_NAMES[set]} set`, EvaluatorService.method.score, {
    hypotheses: translations,
    references: [required(text.target, 'references')],
    scoring: scoringOf(system.settings),
    baseline: comparable?.translations,
  });
  warnAbout(system, set, scores.warnings);
  return scores;
}

function warnAbout({ runner, name }: System, set: Translated['set'], warnings: string[]): void {
  runner.warn(...warnings.map((warning) => `${name}, ${SET_NAMES[set]} set: ${warning}`));
}
