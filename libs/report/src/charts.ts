// Options for ECharts, which draws them when the page opens.
import type { EChartsOption, SeriesOption } from 'echarts';
import { html, type Markup } from './markup.ts';
import type { ReportData, Metric } from './results.ts';

const COLOURS = ['#0b7268', '#c2570c', '#4c5fd5', '#a8328f', '#7a7d12', '#1287b8', '#b3261e', '#6b675e'];
const GRID = { left: 8, right: 24, top: 12, bottom: 8 };
const ROW_PIXELS = 30;
const LABELLED_WORDS = 60;

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length];

function chart(title: string, height: number, option: EChartsOption): Markup {
  // Drawn as text, so that no name can become markup.
  const tooltip = { ...option.tooltip, renderMode: 'richText', confine: true };
  const whole = JSON.stringify({ animation: false, grid: GRID, ...option, tooltip });
  return html`<figure>
    <figcaption>${title}</figcaption>
    <div role="img" aria-label="${title}" style="height: ${height}px" data-chart="${whole}"></div>
  </figure>`;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

export interface Curve {
  readonly name: string;
  readonly colour: string;
  readonly points: readonly (readonly [step: number, value: number])[];
}

export function curves(title: string, lines: readonly Curve[], mayBeLogarithmic = false): Markup | false {
  const values = lines.flatMap(({ points }) => points.map(([, value]) => value));
  const logarithmic = mayBeLogarithmic && values.some((value) => values.some((other) => value > 8 * other));
  const series = lines
    .filter(({ points }) => points.length > 0)
    .map(({ name, colour, points }): SeriesOption => {
      const data = points.map(([step, value]) => [step, rounded(value)]);
      return { type: 'line', name, color: colour, data, showSymbol: points.length < 20, symbol: 'circle' };
    });
  return (
    series.length > 0 &&
    chart(title, 250, {
      grid: { ...GRID, bottom: 58 },
      legend: { bottom: 0, type: 'scroll' },
      tooltip: { trigger: 'axis' },
      xAxis: {
        type: 'value',
        name: 'step',
        nameLocation: 'middle',
        nameGap: 26,
        splitNumber: 3,
        splitLine: { show: false },
      },
      yAxis: logarithmic ? { type: 'log', logBase: 2 } : { type: 'value', scale: true },
      series,
    })
  );
}

/** Gives a dot for each score, on a line that spans its interval. */
export function intervals(title: string, rows: readonly (Metric & { name: string; colour: string })[]): Markup {
  const series = rows.flatMap(({ name, colour: color, score, interval }, row): SeriesOption[] => {
    const ends = interval ? [interval.low, interval.high].map((end) => [rounded(end), row]) : [];
    const label = { show: true, position: 'top', color, formatter: score.toFixed(1) } as const;
    return [
      { type: 'line', name, color, data: ends, symbol: 'rect', symbolSize: [2, 12], silent: true },
      { type: 'scatter', name, color, data: [[rounded(score), row]], itemStyle: { opacity: 1 }, label, silent: true },
    ];
  });
  return chart(title, 50 + 1.6 * ROW_PIXELS * rows.length, {
    xAxis: { type: 'value', scale: true, boundaryGap: ['5%', '5%'] },
    yAxis: categories(rows.map(({ name }) => name)),
    series,
  });
}

export function bars(title: string, rows: readonly { name: string; value: number; label: string }[]): Markup {
  const data = rows.map(({ value, label }) => ({ value: rounded(value), label: { formatter: label } }));
  return chart(title, 20 + ROW_PIXELS * rows.length, {
    grid: { ...GRID, right: 90 },
    xAxis: { type: 'value', show: false, max: 'dataMax' },
    yAxis: categories(rows.map(({ name }) => name)),
    series: [{ type: 'bar', color: COLOURS[0], data, label: { show: true, position: 'right' }, silent: true }],
  });
}

function categories(names: string[]): EChartsOption['yAxis'] {
  const axisLabel = { width: 280, overflow: 'truncate' } as const;
  return { type: 'category', data: names, inverse: true, axisLine: { show: false }, axisLabel };
}

/** Each word is tied to its nearest in the other language. */
export function plane(title: string, languages: string[], words: NonNullable<ReportData['projection']>): Markup {
  const at = ({ x, y }: { x: number; y: number }): number[] => [rounded(x), rounded(y)];
  const ties = words.source.flatMap((word, index) => [at(word), at(words.target[index]), ['-', '-']]);
  const sides = [words.source, words.target].map((points, side): SeriesOption => ({
    type: 'scatter',
    name: languages[side],
    color: COLOURS[side],
    symbolSize: 7,
    data: points.map((point, rank) => ({
      name: point.token,
      value: at(point),
      label: { show: rank < LABELLED_WORDS },
    })),
    label: { formatter: '{b}', position: side === 0 ? 'left' : 'right', color: COLOURS[side] },
    labelLayout: { hideOverlap: true },
  }));
  const axis = { type: 'value', show: false, min: 'dataMin', max: 'dataMax' } as const;
  return chart(title, 560, {
    grid: { left: 60, right: 70, top: 12, bottom: 44 },
    legend: { bottom: 0, data: languages },
    tooltip: { formatter: '{b}' },
    xAxis: axis,
    yAxis: axis,
    series: [
      { type: 'line', data: ties, color: '#c9c4b8', lineStyle: { width: 1 }, symbol: 'none', silent: true },
      ...sides,
    ],
  });
}
