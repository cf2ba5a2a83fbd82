import { relative, sep } from 'node:path';
import { Document } from 'yaml';
import type { DataPlan, DataSet } from './plan-data.ts';

const SUGGESTIONS = `
# Every other setting follows from the data. Some that you may want:
# effort: draft # draft, standard or thorough
# directions: both
# model: small # light, tiny, small or base
# compare: { baseline: { pretrain: { objective: none } } } # shows whether pre-training helps
`;

/** Writes a plan as the YAML of a recipe that will be saved in `folder`. */
export function recipeText({ languages, sets, notes }: DataPlan, folder: string, encoding?: string): string {
  const codes = [languages.from, languages.to];
  const pathOf = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  const byCode = <Value>(values: readonly Value[]): object =>
    Object.fromEntries(values.map((value, side) => [codes[side], value]));
  const filesOf = ({ paths, columns }: DataSet): unknown => {
    if (paths.length > 1) return byCode(paths.map(pathOf));
    return columns ? { file: pathOf(paths[0]), columns: byCode(columns) } : pathOf(paths[0]);
  };

  const lines = [`languages: ${flow(codes)} # source, target`, 'data: # paths are relative to this file'];
  const add = (indent: string, key: string, chosen: DataSet[]): void => {
    const item = (set: DataSet): string => `${flow(filesOf(set))} # ${set.size}`;
    if (chosen.length === 1) lines.push(`${indent}${flow(key)}: ${item(chosen[0])}`);
    else if (chosen.length > 1)
      lines.push(`${indent}${flow(key)}:`, ...chosen.map((set) => `${indent}  - ${item(set)}`));
  };
  const inPart = (wanted: string): DataSet[] => sets.filter(({ part }) => part === wanted);
  if (inPart('monolingual').length > 0) lines.push('  monolingual:');
  for (const code of codes)
    add(
      '    ',
      code,
      sets.filter(({ language }) => language === code),
    );
  for (const part of ['parallel', 'valid', 'test']) add('  ', part, inPart(part));
  if (inPart('valid').length === 0 && inPart('parallel').length > 0) {
    lines.push('  # With no `valid`, pairs are held out from `parallel`.');
  }
  if (inPart('test').length === 0)
    lines.push('  # Add `test` pairs to have the result scored on text that it never saw.');
  if (encoding) lines.push(`  encoding: ${flow(encoding)}`);

  // A line break in a file's name would end the comment.
  const comments = ['Written by `macaronic init`.', ...notes].map((note) => `# ${note.replace(/\p{Cc}/gu, ' ')}`);
  return `${[...comments, ...lines].join('\n')}\n${SUGGESTIONS}`;
}

/** Writes a value on one line, quoted where YAML needs it. */
function flow(value: unknown): string {
  const style = { collectionStyle: 'flow', lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true } as const;
  return new Document(value)
    .toString({ ...style, flowCollectionPadding: false })
    .trimEnd()
    .replace(/^\{(.*)\}$/, '{ $1 }');
}
