import { bleu, type ScoringOptions } from './bleu.ts';
import { pairedBootstrap } from './bootstrap.ts';
import { chrf } from './chrf.ts';
import { corpusScore, corpusStatistics, type Metric } from './metric.ts';
import { tokenizerName } from './tokenizers.ts';
import { scoringWarnings } from './warnings.ts';

export interface Translations {
  readonly hypotheses: readonly string[];
  /** One list for each set of references, aligned with the hypotheses. */
  readonly references: readonly (readonly string[])[];
  /** Another system's translations, to test the difference from. */
  readonly baseline?: readonly string[];
}

export interface Measurement {
  readonly score: number;
  readonly signature: string;
  readonly baselineScore?: number;
  readonly pValue?: number;
}

export interface Evaluation {
  readonly bleu: Measurement;
  readonly chrf: Measurement;
  readonly warnings: string[];
}

export function evaluate(translations: Translations, options: ScoringOptions): Evaluation {
  return {
    bleu: measure(bleu(options), translations),
    chrf: measure(chrf(options), translations),
    warnings: scoringWarnings(translations.hypotheses, translations.references[0], tokenizerName(options.tokenizer)),
  };
}

function measure(metric: Metric, { hypotheses, references, baseline }: Translations): Measurement {
  const statistics = corpusStatistics(metric, hypotheses, references);
  const alone = { score: corpusScore(metric, statistics), signature: metric.signature(references.length) };
  if (!baseline) return alone;
  const baselineStatistics = corpusStatistics(metric, baseline, references);
  return {
    ...alone,
    baselineScore: corpusScore(metric, baselineStatistics),
    pValue: pairedBootstrap(metric, statistics, baselineStatistics),
  };
}
