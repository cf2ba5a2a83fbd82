import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type MetricScore, type Scores, type Text, type TrainResult } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import type { MeasuredLexicon } from './coverage.ts';
import type { Translated } from './evaluate.ts';
import { phasesIn } from './recipe/defaults.ts';
import { describeObjectives } from './recipe/objectives.ts';
import type { Runner } from './runner.ts';
import type { System } from './system.ts';

const SAMPLES = 5;

/** All that a run made of one system. */
export interface Outcome {
  readonly system: System;
  readonly lexicons: MeasuredLexicon[];
  /** One for each phase. */
  readonly pretrained: TrainResult[];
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
  mode: string;
  valid?: SetResults;
  test?: SetResults;
  testA?: SetResults;
  testB?: SetResults;
  sentences: { monolingual: number[]; parallel: number; valid: number; test: number };
  dropped: { part: string; rule: string; sentences: number; words: number; examples: string[] }[];
  mapping?: { healthy: boolean; summary: string; agreement: number; meanCosine: number };
  lexicons: { source: string; weight: number; coverage: number[] }[];
  pretrain: TrainingResults[];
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
  history: { step: number; loss: number; perplexity?: number; bleu?: number; copyRate?: number }[];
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
  const { system, lexicons, pretrained, finetuned } = outcome;
  const { corpus } = system;
  const health = lexicons.find(({ mapped }) => mapped)?.mapped?.health;
  const count = (text: Text | undefined): number => text?.sentences ?? 0;
  const results: SystemResults = {
    name: system.name,
    objective: describeObjectives(phasesIn(system.settings)),
    mode: system.settings.finetune.mode,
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
      healthy: health.healthy,
      summary: health.summary,
      agreement: health.agreement,
      meanCosine: health.meanCosine,
    },
    lexicons: lexicons.map(({ source, weight, coverage }) => ({ source, weight, coverage })),
    pretrain: pretrained.map(summariseTraining),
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
  const measures = history.map(({ step, loss, perplexity, bleu, copyRate }) => ({
    step,
    loss,
    perplexity,
    bleu,
    copyRate,
  }));
  return { encoderTokens, stoppedEarly, keptSteps, history: measures };
}

async function firstLines(store: ArtifactStore, text: Text): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of readText(store, text)) if (lines.push(line) === SAMPLES) break;
  return lines;
}
