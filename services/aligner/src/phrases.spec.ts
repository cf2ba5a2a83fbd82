import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PhraseCounts } from './phrase-counts.ts';
import { consistentPhrases } from './phrases.ts';

const spansOf = (length) =>
  [...Array(length).keys()]
    .flatMap((start) => [1, 2, 3, 4].map((size) => [start, start + size]))
    .filter(([, end]) => end <= length);

test('the extracted pairs are exactly the consistent ones of at most four words a side', () => {
  const alignments = fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
    .chain(([rows, columns]) =>
      fc.tuple(
        fc.array(fc.tuple(fc.nat(rows - 1), fc.nat(columns - 1)), { maxLength: 10 }),
        fc.constant(rows),
        fc.constant(columns),
      ),
    );
  const property = fc.property(alignments, ([links, rows, columns]) => {
    const expected = spansOf(rows)
      .flatMap((source) => spansOf(columns).map((target) => [...source, ...target]))
      .filter(([start, end, from, to]) => {
        const inside = links.map(
          ([source, target]) => Number(source >= start && source < end) + Number(target >= from && target < to),
        );
        return inside.includes(2) && !inside.includes(1);
      });
    expect(consistentPhrases(links, rows, columns).sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a full table forgets rare pairs, the long ones first, and keeps counting the frequent', () => {
  const counts = new PhraseCounts(8);
  counts.add(['short'], ['kurz'], [[0, 1, 0, 1]]);
  for (let at = 0; at < 100; at++) {
    counts.add(
      ['the', `rare${at}`],
      ['das', `selten${at}`],
      [
        [0, 1, 0, 1],
        [0, 2, 0, 2],
      ],
    );
  }
  const table = [...counts.table()].map(({ source, target, count }) => `${source}|${target}|${count}`);
  expect(table.length).toBeLessThanOrEqual(8);
  expect(table).toEqual(expect.arrayContaining(['short|kurz|1', 'the|das|100', 'the rare99|das selten99|1']));
});
