import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type MetricScore, type Scores, type Text, type TrainResult } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import type { Metric, Metrics, Results, Sample, SetResults, SystemResults, TrainingResults } from '@macaronic/report';
import { baselineOf, type Outcome } from './outcome.ts';
import { phasesIn, describeObjectives } from '@macaronic/recipe';
import type { Runner } from './runner.ts';

const SAMPLES = 5;

export async function summarise(runner: Runner, outcomes: Outcome[]): Promise<Results> {
  const [{ system, untranslated }] = outcomes;
  return {
    version: 1,
    languages: system.settings.languages,
    baseline: baselineOf(outcomes).system.name,
    systems: await Promise.all(outcomes.map((outcome) => summariseSystem(runner.store, outcome))),
    untranslated: Object.fromEntries([...untranslated].map(([set, scores]) => [set, summariseScores(scores)])),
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
    finetune: finetuned && summariseTraining(finetuned),
  };
  for (const scored of outcome.sets) results[scored.set] = await summariseSet(store, scored);
  return results;
}

async function summariseSet(store: ArtifactStore, scored: Outcome['sets'][number]): Promise<SetResults> {
  const { text, translations, scores, placeholders } = scored;
  const first = Array.from({ length: Math.min(SAMPLES, translations.sentences) }, (_, line) => ({ line }));
  const wanted = new Set([...first, ...scores.best, ...scores.worst].map(({ line }) => line));
  const [sources, references, outputs] = await Promise.all(
    [text.source, text.target, translations].map((side) => pickLines(store, required(side, 'text'), wanted)),
  );
  const sample = ({ line, chrf }: { line: number; chrf?: number }): Sample => ({
    source: sources.get(line)!,
    reference: references.get(line)!,
    translation: outputs.get(line)!,
    chrf,
  });
  const [samples, best, worst] = [first, scores.best, scores.worst].map((lines) => lines.map(sample));
  return { ...summariseScores(scores), placeholders, samples, best, worst };
}

function summariseScores({ bleu, chrf }: Scores): Metrics {
  const summariseMetric = ({ score, signature, interval, pValue }: MetricScore): Metric => ({
    score,
    signature,
    interval: interval && { low: interval.low, high: interval.high },
    pValue,
  });
  return { bleu: summariseMetric(required(bleu, 'BLEU')), chrf: summariseMetric(required(chrf, 'chrF')) };
}

function summariseTraining({ encoderTokens, stoppedEarly, keptSteps, history, losses }: TrainResult): TrainingResults {
  return {
    encoderTokens,
    stoppedEarly,
    keptSteps,
    history: history.map(({ step, loss, perplexity, bleu, copyRate }) => ({ step, loss, perplexity, bleu, copyRate })),
    losses: losses.map(({ step, loss }) => ({ step, loss })),
  };
}

async function pickLines(store: ArtifactStore, text: Text, wanted: Set<number>): Promise<Map<number, string>> {
  const lines = new Map<number, string>();
  let number = 0;
  for await (const line of readText(store, text)) {
    if (wanted.has(number)) lines.set(number, line);
    number++;
  }
  return lines;
}
