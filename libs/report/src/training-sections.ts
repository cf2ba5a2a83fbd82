import { labelOf, nameDevice } from '@macaronic/contracts';
import { bars, colourOf, curves, type Curve } from './charts.ts';
import { count, html, note, section, type Content } from './markup.ts';
import type { ReportData, Loss, Results, TrainingResults } from './results.ts';

const SHOWN_STAGES = 12;

interface Named {
  readonly name: string;
  readonly colour: string;
  readonly training: TrainingResults;
}

export function trainingSection({ systems }: Results, { failure }: ReportData): Content {
  const pretrained = systems.flatMap(({ name, pretrain }, index) =>
    pretrain.map((training, phase) => ({
      name: pretrain.length > 1 ? `${name}, phase ${phase + 1}` : name,
      colour: colourOf(index + phase * systems.length),
      training,
    })),
  );
  const finetuned = systems.flatMap(({ name, finetune: training }, index) =>
    training ? { name, colour: colourOf(index), training } : [],
  );
  const cutShort = curves(
    'Training loss, until the run failed',
    (failure?.unfinished ?? []).map(({ label, losses }, index) => ({
      name: label,
      colour: colourOf(index),
      points: pointsOf(losses),
    })),
  );
  const parts = [cutShort, stage('Pre-training', pretrained), stage('Learning to translate', finetuned)];
  return parts.some(Boolean) && section('Training', parts);
}

function stage(title: string, runs: Named[]): Content {
  const lines = (points: (training: TrainingResults) => Curve['points']): Curve[] =>
    runs.map(({ training, ...look }) => ({ ...look, points: points(training) }));
  const measured = (measure: 'perplexity' | 'bleu'): Curve[] =>
    lines(({ history }) =>
      history.flatMap(({ step, [measure]: value }) => (value === undefined ? [] : [[step, value] as const])),
    );
  const charts = [
    curves(
      'Training loss',
      lines(({ losses }) => pointsOf(losses)),
    ),
    curves('Validation perplexity', measured('perplexity'), true),
    curves('Validation BLEU, greedy', measured('bleu')),
  ];
  const budgets = runs.map(
    ({ name, training }) =>
      `${name}: ${count(training.encoderTokens)} tokens read${training.stoppedEarly ? ', until it stopped improving' : ''}. `,
  );
  return (
    runs.length > 0 &&
    html`<h3>${title}</h3>
      <div class="columns">${charts}</div>
      ${note(budgets)}`
  );
}

function pointsOf(losses: Loss[]): Curve['points'] {
  return losses.map(({ step, loss }) => [step, loss]);
}

export function timeSection({ stages, systems }: Results): Content {
  const seconds = new Map<string, number>();
  for (const stage of stages) {
    const name = labelOf({ system: stage.system, step: stage.step });
    seconds.set(name, (seconds.get(name) ?? 0) + stage.seconds);
  }
  const longest = [...seconds].sort((a, b) => b[1] - a[1]);
  const rest = longest.splice(SHOWN_STAGES);
  if (rest.length > 0) longest.push([`${rest.length} more`, rest.reduce((sum, [, value]) => sum + value, 0)]);
  const rows = longest.map(([name, value]) => ({
    name,
    value,
    label: value < 100 ? `${value.toFixed(1)} s` : `${(value / 60).toFixed(1)} min`,
  }));
  const trainings = systems.flatMap(({ pretrain, finetune }) => [...pretrain, finetune]);
  const devices = [...new Set(trainings.flatMap((training) => (training?.device ? nameDevice(training.device) : [])))];
  return section(
    'Time',
    html`${bars('What each stage took when it was computed, in this run or an earlier one', rows)}
    ${devices.length > 0 && note(`Training ran on ${devices.join(', and on ')}.`)}`,
  );
}
