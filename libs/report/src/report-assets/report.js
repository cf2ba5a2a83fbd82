/* global document, echarts, ResizeObserver */

for (const element of document.querySelectorAll('[data-chart]')) {
  const chart = echarts.init(element, null, { renderer: 'svg' });
  chart.setOption({ textStyle: { fontFamily: 'system-ui, sans-serif' }, ...JSON.parse(element.dataset.chart) });
  new ResizeObserver(() => chart.resize()).observe(element);
}

const lexicon = document.querySelector('#lexicon');
lexicon?.querySelector('input').addEventListener('input', ({ target }) => {
  const folded = (text) => text.normalize().toLowerCase();
  const query = folded(target.value.trim());
  const rows = [...lexicon.querySelectorAll('tbody tr')];
  for (const row of rows)
    row.hidden = ![...row.cells].slice(1).some((cell) => folded(cell.textContent).includes(query));
  lexicon.querySelector('.note').hidden = rows.some((row) => !row.hidden);
});
