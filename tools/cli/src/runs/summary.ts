import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RESULTS_FILE, type Results } from '@macaronic/pipeline';

/** What a finished run prints: sample translations, then the systems' scores side by side. */
export async function printSummary(folder: string): Promise<void> {
  const results = JSON.parse(await readFile(join(folder, RESULTS_FILE), 'utf8')) as Results;
  const sections = [
    samples(results),
    scores(results),
    `Results are in ${folder}. Next: macaronic translate ${join(folder, 'model')}`,
  ];
  process.stdout.write(`\n${sections.filter(Boolean).join('\n\n')}\n`);
}

function samples({ systems }: Results): string {
  const set = systems[0].test ? 'test' : 'valid';
  const rows = (systems[0][set]?.samples ?? []).flatMap(({ source, reference }, line) => [
    ['source', source],
    ['reference', reference],
    ...systems.flatMap(({ name, [set]: scored }) =>
      scored?.samples[line]?.source === source ? [[name, scored.samples[line].translation]] : [],
    ),
    [],
  ]);
  return table(rows).trimEnd();
}

function scores({ systems, baseline }: Results): string {
  const rows = (['valid', 'test', 'testA', 'testB'] as const).flatMap((set) =>
    systems.flatMap(({ name, objective, [set]: scored }) => {
      if (!scored) return [];
      const { bleu, chrf } = scored;
      return [[set, name, objective, bleu.score.toFixed(2), chrf.score.toFixed(2), bleu.pValue?.toFixed(3) ?? '']];
    }),
  );
  if (rows.length === 0) return 'Nothing was scored: there is no validation or test set.';
  return table([
    ['set', 'system', 'pre-training', 'BLEU', 'chrF', systems.length > 1 ? `p against ${baseline}` : ''],
    ...rows,
  ]);
}

export function table(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
