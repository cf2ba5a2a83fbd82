// `npm run bench:numbers -- MODEL SOURCE REFERENCE` says how many of a test set's numbers a model keeps.
// It finds numbers by a rule of its own, so that it does not share the text layer's mistakes.
import { allLines, openFile, readLines } from '@macaronic/corpus';
import { macaronic } from './command.ts';

const LINES = 1000;

/** Languages differ in their separators, so only a number's digits count. */
function numbersOf(line: string): string[] {
  return (line.match(/\d{1,3}(?:\s\d{3})+(?!\d)|\d+(?:[.,:]\d+)*/g) ?? []).map((number) => number.replace(/\D/g, ''));
}

/** Gives the `wanted` numbers that a line holds, each as often as both have it. */
function heldBy(line: string, wanted: string[]): string[] {
  const held = numbersOf(line);
  const times = (numbers: string[], number: string): number => numbers.filter((other) => other === number).length;
  return wanted.filter((number, index) => times(wanted.slice(0, index), number) < times(held, number));
}

const [model, sourceFile, referenceFile] = process.argv.slice(2);
if (!referenceFile) throw new Error('Name a model folder, a file of sources and a file of references.');
const read = async (path: string): Promise<string[]> => allLines(readLines(openFile(path), path));
const sources = await read(sourceFile);
const references = await read(referenceFile);
const outputs = macaronic('translate', model, sourceFile, '--json').trimEnd().split('\n').slice(0, LINES);

const counts = { lines: outputs.length, numbers: 0, kept: 0, unflaggedMisses: 0, flaggedLines: 0 };
outputs.forEach((output, line) => {
  const { text, flags } = JSON.parse(output) as { text: string; flags: string[] };
  const wanted = heldBy(references[line], numbersOf(sources[line]));
  const kept = heldBy(text, wanted).length;
  counts.numbers += wanted.length;
  counts.kept += kept;
  if (flags.length > 0) counts.flaggedLines++;
  if (!flags.includes('number')) counts.unflaggedMisses += wanted.length - kept;
  if (kept < wanted.length) console.error(`Line ${line + 1}, flags [${flags.join()}]: ${sources[line]} ⇒ ${text}`);
});
console.log(counts);
