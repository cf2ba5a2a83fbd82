import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type MetricScore, type Scores, type Text, type TrainResult } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import type { Translated } from './evaluate.ts';
import type { LexiconPart } from './lexicon.ts';
import type { Runner } from './runner.ts';
import type { System } from './system.ts';

const SAMPLES = 5;

/** All that a run made of one system. */
export interface Outcome {
  readonly system: System;
  readonly induced: LexiconPart[] | undefined;
  readonly pretrained: TrainResult | undefined;
  readonly finetuned: TrainResult;
  readonly sets: (Translated & { scores: Scores })[];
}

/** results.json */
export interface Results {
  version: 1;
  languages: string[];
  /** The system that the p-values test against. */
  baseline: string;
  systems: SystemResults[];
  warnings: string[];
  stages: { label: string; seconds: number }[];
}

export interface SystemResults {
  name: string;
  objective: string;
  valid?: SetResults;
  test?: SetResults;
  sentences: { monolingual: number[]; parallel: number; valid: number; test: number };
  dropped: { part: string; rule: string; sentences: number; words: number; examples: string[] }[];
  mapping?: { summary: string; agreement: number; meanCosine: number };
  pretrain?: TrainingResults;
  finetune: TrainingResults;
}

export interface SetResults {
  bleu: Metric;
  chrf: Metric;
  /** The first few sentences. */
  samples: { source: string; reference: string; translation: string }[];
}

interface Metric {
  score: number;
  signature: string;
  pValue?: number;
}

interface TrainingResults {
  encoderTokens: number;
  stoppedEarly: boolean;
  keptSteps: number[];
  history: { step: number; loss: number; perplexity?: number; bleu?: number }[];
}

export async function summarise(runner: Runner, outcomes: Outcome[], baseline: string): Promise<Results> {
  return {
    version: 1,
    languages: outcomes[0].system.settings.languages,
    baseline,
    systems: await Promise.all(outcomes.map((outcome) => summariseSystem(runner.store, outcome))),
    warnings: runner.warnings,
    stages: [...runner.finished.values()],
  };
}

async function summariseSystem(store: ArtifactStore, outcome: Outcome): Promise<SystemResults> {
  const { system, induced, pretrained, finetuned } = outcome;
  const { corpus } = system;
  const health = induced?.find(({ mapped }) => mapped)?.mapped?.health;
  const count = (text: Text | undefined): number => text?.sentences ?? 0;
  const results: SystemResults = {
    name: system.name,
    objective: system.settings.pretrain.objective,
    sentences: {
      monolingual: [corpus.sourceMonolingual, corpus.targetMonolingual].map(count),
      parallel: count(corpus.train?.source),
      valid: count(corpus.valid?.source),
      test: count(corpus.test?.source),
    },
    dropped: corpus.dropped.map(({ part, rule, sentences, words, examples }) => ({
      part,
      rule,
      sentences,
      words,
      examples,
    })),
    mapping: health && {
      summary: health.summary,
      agreement: health.agreement,
      meanCosine: health.meanCosine,
    },
    pretrain: pretrained && summariseTraining(pretrained),
    finetune: summariseTraining(finetuned),
  };
  for (const { set, text, translations, scores } of outcome.sets) {
    const [sources, references, outputs] = await Promise.all(
      [text.source, text.target, translations].map((side) => firstLines(store, required(side, 'text'))),
    );
    const samples = sources.map((source, line) => ({
      source,
      reference: references[line],
      translation: outputs[line],
    }));
    results[set] = { bleu: summariseMetric(scores.bleu), chrf: summariseMetric(scores.chrf), samples };
  }
  return results;
}

function summariseMetric(metric: MetricScore | undefined): Metric {
  const { score, signature, pValue } = required(metric, 'score');
  return { score, signature, pValue };
}

function summariseTraining({ encoderTokens, stoppedEarly, keptSteps, history }: TrainResult): TrainingResults {
  const measures = history.map(({ step, loss, perplexity, bleu }) => ({ step, loss, perplexity, bleu }));
  return { encoderTokens, stoppedEarly, keptSteps, history: measures };
}

async function firstLines(store: ArtifactStore, text: Text): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of readText(store, text)) if (lines.push(line) === SAMPLES) break;
  return lines;
}
