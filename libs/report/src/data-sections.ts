import { plane } from './charts.ts';
import { count, html, note, percent, section, table, type Content } from './markup.ts';
import type { ReportData, Results } from './results.ts';

const EXAMPLE_LENGTH = 160;

export function cleaningSection({ languages, systems: [{ sentences, dropped }] }: Results): Content {
  const kept = [
    ...languages.map((language, side) => [`${language} sentences`, sentences.monolingual[side]] as const),
    ['training pairs', sentences.parallel] as const,
    ['validation pairs', sentences.valid] as const,
    ['test pairs', sentences.test] as const,
  ];
  const rows = dropped.map(({ part, rule, sentences, words, examples }) => [
    part,
    rule,
    count(sentences),
    count(words),
    examples.map((example) => html`<div>${example.slice(0, EXAMPLE_LENGTH)}</div>`),
  ]);
  return section(
    'Text',
    html`<div class="figures">${kept.map(([name, amount]) => html`<p><b>${count(amount)}</b> ${name}</p>`)}</div>`,
    rows.length > 0
      ? table(['Cleaning dropped from', 'As', '#Sentences', '#Words', 'Such as'], rows)
      : note('Cleaning dropped nothing.'),
  );
}

export function lexiconSection({ languages, systems }: Results, { lexicon, projection }: ReportData): Content {
  const system = systems.find(({ lexicons }) => lexicons.length > 0);
  if (!system) return false;
  const { mapping, lexicons } = system;
  const coverage = lexicons.map(({ source, coverage: shares }) => {
    const covered = shares.map((share, side) => `${percent(share)} of the ${languages[side]} words`);
    return html`<p>The ${source} lexicon covers ${covered.join(' and ')}.</p>`;
  });
  const rows = lexicon.map(({ from, source, translations }) => [
    from,
    source,
    translations.map(
      ({ target, probability }) =>
        html`<span class="choice">${target} <small>${probability.toFixed(2)}</small></span> `,
    ),
  ]);
  return section(
    'Lexicon',
    mapping && html`<p class="${mapping.healthy ? 'good' : 'bad'} banner">${mapping.summary}</p>`,
    coverage,
    projection &&
      plane('The mapped spaces: frequent words, each tied to its nearest in the other language', languages, projection),
    html`<div id="lexicon">
      <input
        type="search"
        aria-label="Search the lexicon"
        placeholder="Search the ${count(rows.length)} most frequent entries"
      />
      ${table(['From', 'Word', 'Translations'], rows)}
      <p class="note" hidden>No entry of this sample matches. The lexicon files beside this page hold them all.</p>
    </div>`,
  );
}

export function examplesSection({ examples }: ReportData): Content {
  const rows = examples.map(({ objective, original, input, target }, index) => [
    examples[index - 1]?.objective !== objective && objective,
    original,
    input.map(({ text, change }) => (change ? html`<span class="${change}">${text}</span>` : text)),
    target,
  ]);
  return (
    rows.length > 0 &&
    section(
      'Pre-training examples',
      note(
        'Words that were ',
        html`<span class="switched">switched</span> or <span class="masked">masked</span>`,
        ' are in colour.',
      ),
      table(['Objective', 'Text', 'The model reads', 'And writes'], rows),
    )
  );
}
