import { colourOf, intervals } from './charts.ts';
import { count, html, note, percent, section, table, type Content, type Markup } from './markup.ts';
import { SET_NAMES, SETS, type Metric, type Results, type Sample, type SetResults } from './results.ts';
import { mainSet } from './verdict.ts';

export function scoresSection(results: Results): Content {
  const { systems, untranslated, baseline } = results;
  const set = mainSet(results);
  const shown = systems[0][set];
  if (!shown) return false;
  const charts = (['bleu', 'chrf'] as const).map((metric) =>
    intervals(
      `${metric === 'bleu' ? 'BLEU' : 'chrF'} on ${SET_NAMES[set]}, with 95% confidence intervals`,
      systems.flatMap(({ name, [set]: scored }, index) =>
        scored ? { ...scored[metric], name, colour: colourOf(index) } : [],
      ),
    ),
  );
  const rows = SETS.flatMap((each): Content[][] => {
    const floor = untranslated[each];
    const scored = systems.flatMap(({ name, objective, mode, [each]: own }) =>
      own
        ? [
            [
              name,
              objective,
              mode,
              withInterval(own.bleu),
              withInterval(own.chrf),
              own.bleu.pValue?.toFixed(3),
              intact(own),
            ],
          ]
        : [],
    );
    const copied = floor
      ? [[html`<i>untranslated</i>`, '', '', withInterval(floor.bleu), withInterval(floor.chrf), '', '']]
      : [];
    return [...scored, ...copied].map((row, index) => [index === 0 && each, ...row]);
  });
  const headings = [
    'Set',
    'System',
    'Pre-training',
    'Fine-tuning',
    '#BLEU',
    '#chrF',
    `#p against ${baseline}`,
    '#Placeholders intact',
  ];
  const filled = (_: unknown, column: number): boolean => rows.some((row) => row[column]);
  return section(
    'Scores',
    html`<div class="columns">${charts}</div>`,
    table(
      headings.filter(filled),
      rows.map((row) => row.filter(filled)),
    ),
    note(
      'BLEU ',
      html`<code>${shown.bleu.signature}</code><br />`,
      'chrF ',
      html`<code>${shown.chrf.signature}</code>`,
    ),
  );
}

function withInterval({ score, interval }: Metric): Markup {
  return html`${score.toFixed(2)} <small>${interval && `± ${((interval.high - interval.low) / 2).toFixed(1)}`}</small>`;
}

function intact({ placeholders: { total, intact } }: SetResults): Content {
  return total > 0 && html`${percent(intact / total)} <small>of ${count(total)}</small>`;
}

export function translationsSection(results: Results): Content {
  const set = mainSet(results);
  const { name, [set]: scored } = results.systems[0];
  const list = (title: string, samples: Sample[]): Markup =>
    html`<h3>${title}</h3>
      ${table(
        ['#chrF', 'Source', 'Translation', 'Reference'],
        samples.map(({ chrf, source, translation, reference }) => [chrf?.toFixed(0), source, translation, reference]),
      )}`;
  return (
    scored !== undefined &&
    scored.best.length > 0 &&
    section(
      'Translations',
      note(`By ${name}, from ${SET_NAMES[set]}.`),
      list('The best', scored.best),
      list('The worst', scored.worst),
    )
  );
}
