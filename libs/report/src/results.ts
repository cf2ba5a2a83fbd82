// What a run has to show.

export const SET_NAMES = { valid: 'the validation set', test: 'the test set', testA: 'test A', testB: 'test B' };
export type SetName = keyof typeof SET_NAMES;
export const SETS = Object.keys(SET_NAMES) as SetName[];

/** results.json */
export interface Results {
  version: 1;
  languages: string[];
  /** The system that the p-values test against. */
  baseline: string;
  /** The recipe's own is the first. */
  systems: SystemResults[];
  /** The scores of the source text itself, which any translator must beat. */
  untranslated: Partial<Record<SetName, Metrics>>;
  warnings: string[];
  stages: { label: string; seconds: number }[];
}

export interface SystemResults extends Partial<Record<SetName, SetResults>> {
  name: string;
  objective: string;
  mode: string;
  sentences: { monolingual: number[]; parallel: number; valid: number; test: number };
  dropped: { part: string; rule: string; sentences: number; words: number; examples: string[] }[];
  mapping?: { healthy: boolean; summary: string; agreement: number; meanCosine: number };
  lexicons: { source: string; weight: number; coverage: number[] }[];
  pretrain: TrainingResults[];
  /** Absent only in the report of a failed run. */
  finetune?: TrainingResults;
}

export interface Metrics {
  bleu: Metric;
  chrf: Metric;
}

export interface Metric {
  score: number;
  signature: string;
  /** 95%. */
  interval?: { low: number; high: number };
  pValue?: number;
}

export interface SetResults extends Metrics {
  /** Placeholders, tags and URLs. */
  placeholders: { total: number; intact: number };
  /** The first few sentences. */
  samples: Sample[];
  best: Sample[];
  worst: Sample[];
}

export interface Sample {
  source: string;
  reference: string;
  translation: string;
  chrf?: number;
}

export interface TrainingResults {
  encoderTokens: number;
  stoppedEarly: boolean;
  keptSteps: number[];
  history: (Loss & { perplexity?: number; bleu?: number; copyRate?: number })[];
  losses: Loss[];
}

export interface Loss {
  step: number;
  loss: number;
}

/** What the report shows beyond results.json. */
export interface Exhibits {
  /** The most frequent entries of each lexicon. */
  lexicon: { from: string; source: string; translations: { target: string; probability: number }[] }[];
  /** Frequent words, and the nearest of the other language to each. */
  projection?: Record<'source' | 'target', { token: string; x: number; y: number }[]>;
  examples: {
    objective: string;
    original: string;
    input: { text: string; change?: 'switched' | 'masked' }[];
    target: string;
  }[];
  failure?: {
    message: string;
    /** The trainings that were under way. */
    unfinished: { label: string; losses: Loss[] }[];
  };
}
