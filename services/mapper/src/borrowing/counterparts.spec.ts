import { expect, test } from 'vitest';
import { findCounterparts } from './counterparts.ts';

function sideOf(translated, others) {
  const words = [...Object.keys(translated), ...others].map((word) => [word, { spelling: word, count: 50 }]);
  const rows = Object.entries(translated).map(([word, target]) => [word, [{ target, probability: 1 }]]);
  return { words: new Map(words), lexicon: new Map(rows) };
}

test('a word gets its cognate by the changes of letters that the pairs show, or else the word of the same meaning', () => {
  const czech = sideOf(
    { voda: 'Wasser', hlava: 'Kopf', slovo: 'Wort', nový: 'neu', pravda: 'Wahrheit', protože: 'weil', vrána: 'Krähe' },
    ['krava', 'počítač'],
  );
  const sorbian = sideOf(
    { woda: 'Wasser', hlawa: 'Kopf', slowo: 'Wort', nowy: 'neu', prawda: 'Wahrheit', dokelž: 'weil' },
    ['wrana', 'krawa', 'krasa', 'hrana'],
  );
  const found = Object.fromEntries(
    Array.from(findCounterparts(czech, sorbian), ([word, [best]]) => [word, best.target]),
  );
  expect(found).toMatchObject({ voda: 'woda', protože: 'dokelž', vrána: 'wrana', krava: 'krawa' });
  expect(found).not.toHaveProperty('počítač');
});
