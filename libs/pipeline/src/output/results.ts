import type { ArtifactStore } from '@macaronic/artifacts';
import { labelOf, required, type MetricScore, type Scores, type Text, type TrainResult } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import type { Metric, Metrics, Results, Sample, SetResults, SystemResults, TrainingResults } from '@macaronic/report';
import type { Runner } from '../runner.ts';
import { countPairs } from '../steps/corpus.ts';
import { baselineOf, type Outcome, type ScoredSet } from './outcome.ts';
import { judgeConfidence, type Assessment } from './scored-lines.ts';

const SAMPLES = 5;

/** Gives the content of results.json. */
export async function summarise(runner: Runner, outcomes: Outcome[]): Promise<Results> {
  const [{ settings, untranslated }] = outcomes;
  return {
    version: 1,
    languages: settings.languages,
    baseline: baselineOf(outcomes).name,
    systems: await Promise.all(outcomes.map((outcome) => summariseSystem(runner.store, outcome))),
    untranslated: Object.fromEntries([...untranslated].map(([set, scores]) => [set, summariseScores(scores)])),
    warnings: runner.warnings,
    stages: [...runner.finished.values()].map(({ id, seconds }) => ({ label: labelOf(id), seconds, ...id })),
  };
}

async function summariseSystem(store: ArtifactStore, outcome: Outcome): Promise<SystemResults> {
  const { name, settings, corpus, lexicons, pretrained, finetuned } = outcome;
  const { mode, synthetic, rehearsal } = settings.finetune;
  const health = lexicons.find(({ mapped }) => mapped)?.mapped?.health;
  const results: SystemResults = {
    name,
    objective: outcome.pretraining,
    mode,
    backTranslated: (mode === 'unsupervised' ? 1 : synthetic) * (1 - rehearsal),
    sentences: {
      monolingual: settings.languages.map((language) => corpus.monolingual[language].sentences),
      parallel: countPairs(corpus.train),
      valid: countPairs(corpus.valid),
      test: countPairs(corpus.test),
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
  for (const scored of outcome.scored) results[scored.name] = await summariseSet(store, scored, outcome.assessment);
  return results;
}

async function summariseSet(
  store: ArtifactStore,
  scored: ScoredSet,
  { lines, calibration }: Assessment,
): Promise<SetResults> {
  const { name, direction, source, target, translations, scores, placeholders, flagged } = scored;
  const first = Array.from({ length: Math.min(SAMPLES, translations.sentences) }, (_, line) => ({ line }));
  const wanted = new Set([...first, ...scores.best, ...scores.worst].map(({ line }) => line));
  const [sources, references, outputs] = await Promise.all(
    [source, target, translations].map((text) => pickLines(store, text, wanted)),
  );
  const sample = ({ line, chrf }: { line: number; chrf?: number }): Sample => ({
    source: sources.get(line)!,
    reference: references.get(line)!,
    translation: outputs.get(line)!,
    chrf,
  });
  const [samples, best, worst] = [first, scores.best, scores.worst].map((picked) => picked.map(sample));
  const confidence = judgeConfidence(lines.get(name) ?? [], calibration[direction.to]);
  return { ...summariseScores(scores), placeholders, flagged, confidence, samples, best, worst };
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

function summariseTraining({
  encoderTokens,
  stoppedEarly,
  keptSteps,
  history,
  losses,
  device,
}: TrainResult): TrainingResults {
  return {
    encoderTokens,
    stoppedEarly,
    keptSteps,
    history: history.map(({ step, loss, perplexity, bleu, copyRate }) => ({ step, loss, perplexity, bleu, copyRate })),
    losses: losses.map(({ step, loss }) => ({ step, loss })),
    device: device && { engine: device.engine, kind: device.kind, name: device.name, count: device.count },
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
