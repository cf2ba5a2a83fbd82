import { labelOf, nameDevice } from '@macaronic/contracts';
import { bars, colourOf, curves, type Curve } from './charts.ts';
import { endOf } from './computing.ts';
import { count, html, note, section, type Content } from './markup.ts';
import type { ReportData, Loss, Results, TrainingResults } from './results.ts';

const SHOWN_STAGES = 12;
const EXPLANATION =
  'The loss says how surprised the model is by the right words, so lower is better. It is dashed for the training ' +
  'text, and solid for the validation set. If the solid line rises while the dashed one falls, the model is learning ' +
  'its pairs by heart, which is called overfitting. A ring marks each step whose weights were kept.';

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
  return parts.some(Boolean) && section('Training', note(EXPLANATION), parts);
}

function stage(title: string, runs: Named[]): Content {
  const validated = (measure: (measured: TrainingResults['history'][number]) => number | undefined): Curve[] =>
    runs.map(({ training: { history, keptSteps }, ...look }) => ({
      ...look,
      keptSteps,
      points: history.flatMap((measured) => {
        const value = measure(measured);
        return value === undefined ? [] : [[measured.step, value] as const];
      }),
    }));
  const trained = runs.map(({ name, colour, training }) => ({
    name: `${name}, training`,
    colour,
    dashed: true,
    points: pointsOf(training.losses),
  }));
  const charts = [
    curves('Loss for each token', [...validated(({ perplexity }) => perplexity && Math.log(perplexity)), ...trained]),
    curves(
      'Validation BLEU, by a quick search',
      validated(({ bleu }) => bleu),
    ),
  ];
  const overfitted = runs
    .filter(({ training }) => endOf(training) === 'overfitted')
    .map(
      ({ name, training }) =>
        html`<p class="banner bad">
          ${name} overfitted. It kept the weights of step ${training.keptSteps.map(count).join(' and ')}.
        </p>`,
    );
  return (
    runs.length > 0 &&
    html`<h3>${title}</h3>
      <div class="columns">${charts}</div>
      ${overfitted}`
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
  const inWords = (value: number): string => (value < 100 ? `${value.toFixed(1)} s` : `${(value / 60).toFixed(1)} min`);
  const rows = longest.map(([name, value]) => ({ name, value, label: inWords(value) }));
  const total = rows.reduce((sum, { value }) => sum + value, 0);
  const trainings = systems.flatMap(({ pretrain, finetune }) => [...pretrain, finetune]);
  const devices = [...new Set(trainings.flatMap((training) => (training?.device ? nameDevice(training.device) : [])))];
  return section(
    'Time',
    html`<p>The stages took <b>${inWords(total)}</b> in all. Some may have run side by side.</p>`,
    html`${bars('What each stage took when it was computed, in this run or an earlier one', rows)}
    ${devices.length > 0 && note(`Training ran on ${devices.join(', and on ')}.`)}`,
  );
}
