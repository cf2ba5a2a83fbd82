// Options for ECharts, which draws them when the page opens.
import type { EChartsOption, SeriesOption } from 'echarts';
import { count, html, table, type Content, type Markup } from './markup.ts';
import type { ReportData, Metric } from './results.ts';

/** Each of these can be read on a light page and on a dark one. */
const COLOURS = ['#14907f', '#d0650f', '#6577e6', '#c24fa9', '#868a14', '#1b8fc4', '#dc4c43', '#9a6fd0'];
/** The style sheet gives text of this colour the page's own. */
export const QUIET = '#868278';
const TEXT = { color: QUIET };
const AXIS = { axisLabel: TEXT, nameTextStyle: TEXT, splitLine: { lineStyle: { color: '#86827833' } } };
const LEGEND = { bottom: 0, type: 'scroll', textStyle: TEXT, pageTextStyle: TEXT } as const;
const GRID = { left: 8, right: 24, top: 12, bottom: 8 };
const ROW_PIXELS = 30;
const LABELLED_WORDS = 60;
const LISTED_POINTS = 20;

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length];

/** `values` gives what the chart draws to those who cannot see it or point at it. */
function chart(title: string, height: number, option: EChartsOption, values?: Content): Markup {
  // Drawn as text, so that no name can become markup.
  const tooltip = { ...option.tooltip, renderMode: 'richText', confine: true };
  const axes = { xAxis: { ...AXIS, ...option.xAxis }, yAxis: { ...AXIS, ...option.yAxis } };
  const textStyle = { fontFamily: 'system-ui, sans-serif' };
  const whole = JSON.stringify({ animation: false, grid: GRID, textStyle, ...option, ...axes, tooltip });
  return html`<figure>
    <figcaption>${title}</figcaption>
    <div role="img" aria-label="${title}" style="height: ${height}px" data-chart="${whole}"></div>
    ${
      values &&
      html`<details>
        <summary>The values</summary>
        ${values}
      </details>`
    }
  </figure>`;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

export interface Curve {
  readonly name: string;
  readonly colour: string;
  readonly points: readonly (readonly [step: number, value: number])[];
  readonly dashed?: boolean;
  /** The model has the weights of these steps, which get a ring. */
  readonly keptSteps?: readonly number[];
}

export function curves(title: string, all: readonly Curve[]): Markup | false {
  const lines = all.filter(({ points }) => points.length > 0);
  const series = lines.flatMap(({ name, colour: color, points, dashed, keptSteps = [] }): SeriesOption[] => {
    const data = points.map(([step, value]) => [step, rounded(value)]);
    const lineStyle = dashed ? ({ type: 'dashed', width: 1 } as const) : {};
    const ring = { color: 'transparent', borderColor: color, borderWidth: 2, opacity: 1 };
    const kept = data.filter(([step]) => keptSteps.includes(step));
    return [
      { type: 'line', name, color, data, lineStyle, showSymbol: !dashed && points.length < 20, symbol: 'circle' },
      { type: 'scatter', name, data: kept, symbolSize: 15, itemStyle: ring, tooltip: { show: false } },
    ];
  });
  const rows = lines.flatMap(({ name, points, keptSteps }) =>
    points
      .filter((_, index) => (points.length - 1 - index) % Math.ceil(points.length / LISTED_POINTS) === 0)
      .map(([step, value]) => [name, count(step), value.toFixed(2), keptSteps?.includes(step) && 'kept']),
  );
  const option: EChartsOption = {
    grid: { ...GRID, bottom: 58 },
    legend: { ...LEGEND, data: lines.filter(({ dashed }) => !dashed).map(({ name }) => name) },
    tooltip: { trigger: 'axis' },
    xAxis: {
      type: 'value',
      name: 'step',
      nameLocation: 'middle',
      nameGap: 26,
      splitNumber: 3,
      minInterval: 1,
      splitLine: { show: false },
    },
    yAxis: { type: 'value', scale: true },
    series,
  };
  return lines.length > 0 && chart(title, 270, option, table(['Curve', '#Step', '#Value', 'Model'], rows));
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
    xAxis: { type: 'value', min: 0, boundaryGap: [0, '5%'] },
    ...categories(rows.map(({ name }) => name)),
    series,
  });
}

export function bars(title: string, rows: readonly { name: string; value: number; label: string }[]): Markup {
  const data = rows.map(({ value, label }) => ({ value: rounded(value), label: { formatter: label } }));
  const option: EChartsOption = {
    grid: { ...GRID, right: 70 },
    xAxis: { type: 'value', show: false, max: 'dataMax' },
    ...categories(rows.map(({ name }) => name)),
    series: [{ type: 'bar', color: COLOURS[0], data, label: { ...TEXT, show: true, position: 'right' }, silent: true }],
  };
  return chart(
    title,
    20 + ROW_PIXELS * rows.length,
    option,
    table(
      ['Stage', '#Time'],
      rows.map(({ name, label }) => [name, label]),
    ),
  );
}

/** Long names are cut shorter in a narrow chart. */
function categories(names: string[]): Pick<EChartsOption, 'yAxis' | 'media'> {
  const axisLabel = { ...TEXT, overflow: 'truncate' } as const;
  const labelsUpTo = (width: number): EChartsOption => ({ yAxis: { axisLabel: { width } } });
  return {
    yAxis: { type: 'category', data: names, inverse: true, axisLine: { show: false }, axisLabel },
    media: [{ query: { maxWidth: 600 }, option: labelsUpTo(130) }, { option: labelsUpTo(280) }],
  };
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
    legend: { ...LEGEND, data: languages },
    tooltip: { formatter: '{b}' },
    xAxis: axis,
    yAxis: axis,
    series: [
      { type: 'line', data: ties, color: '#86827866', lineStyle: { width: 1 }, symbol: 'none', silent: true },
      ...sides,
    ],
  });
}
