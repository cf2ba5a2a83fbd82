// `npm run experiments [NAME]...` runs recipes/experiments/NAME.yaml, and writes its table into docs/experiments.md.
// With no name, it runs those that have no table. It can be stopped at any time: the store keeps what was computed.
import { readFileSync, writeFileSync } from 'node:fs';
import { describeMachine, inCheckout, runRecipe } from '../command.ts';
import { Workspace } from '../workspace.ts';
import { EXTRA_COLUMNS } from './extra-columns.ts';
import { tablesIn, withTable } from './page.ts';
import { tableOf } from './table.ts';

const PAGE = inCheckout('docs/experiments.md');
const tables = tablesIn(readFileSync(PAGE, 'utf8'));
const missing = [...tables.keys()].filter((name) => !tables.get(name));
const names = process.argv.length > 2 ? process.argv.slice(2) : missing;
const unknown = names.find((name) => !tables.has(name));
if (unknown) throw new Error(`There is no experiment "${unknown}". Choose from ${[...tables.keys()].join(', ')}.`);

await using workspace = await Workspace.create();
for (const name of names) {
  const results = runRecipe(await workspace.recipe(`experiments/${name}.yaml`), workspace.path(name));
  const extra = await EXTRA_COLUMNS[name]?.(results, workspace.path(name), workspace);
  const table = tableOf(name, results, describeMachine(), extra);
  writeFileSync(PAGE, withTable(readFileSync(PAGE, 'utf8'), name, table));
  console.log(`${table}\n`);
}
