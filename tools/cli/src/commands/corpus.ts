import { once } from 'node:events';
import { badInput } from '@macaronic/contracts';
import {
  checkReadable,
  holdsPairs,
  openFile,
  readAligned,
  readBilingual,
  sideOfFile,
  type Languages,
  type Pair,
} from '@macaronic/corpus';
import { tidy } from '@macaronic/tokenizer';
import { Command } from 'commander';
import { display } from '../progress.ts';
import { encodingOption, languagesOption } from './text-options.ts';

/** Output is written in pieces of this length, so a fault in a small file comes before any of it. */
const PIECE_LENGTH = 2 ** 16;

interface CorpusOptions {
  readonly languages: Languages;
  readonly encoding?: string;
}

export const corpusCommand: Command = new Command('corpus')
  .description('print the pairs in files as a run reads them, before filtering, as JSON Lines')
  .argument('<files...>', 'files that hold both languages, or line-aligned files two by two')
  .addOption(languagesOption('the two languages').makeOptionMandatory())
  .addOption(encodingOption())
  .addHelpText(
    'after',
    '\nExamples:\n  macaronic corpus memory.tmx --languages en,de\n  macaronic corpus train.en train.de --languages en,de',
  )
  .action(async (paths: string[], options: CorpusOptions) => {
    for (const files of await groupFiles(paths, options.languages)) await printPairs(files, options);
  });

/** Each group is one bilingual file, or a source file and its target file. */
async function groupFiles(paths: readonly string[], languages: Languages): Promise<string[][]> {
  const groups: string[][] = [];
  let waiting: string[] | undefined;
  for (const path of paths) {
    if (path !== '-') await checkReadable(path);
    if (await holdsPairs(() => openFile(path), path)) groups.push([path]);
    else if (!waiting) groups.push((waiting = [path]));
    else {
      const [first, second] = [await sideOfFile(waiting[0], languages), await sideOfFile(path, languages)];
      if (first >= 0 && first === second) {
        throw badInput(`${waiting[0]} and ${path} seem to be in one language. Put each file beside its translation.`);
      }
      waiting.splice(first === 1 || second === 0 ? 0 : 1, 0, path);
      waiting = undefined;
    }
  }
  if (!waiting) return groups;
  throw badInput(
    `${waiting[0]} is taken to hold one language, and no file follows with its translation. Add that file. ` +
      'If it holds both, give it the ending of its format, such as .tsv, .csv (save a spreadsheet so), .jsonl or .tmx.',
  );
}

async function printPairs(files: readonly string[], options: CorpusOptions): Promise<void> {
  const { from, to } = options.languages;
  const skips = new Map<string, number>();
  let [printed, piece] = [0, ''];
  const flush = async (): Promise<void> => {
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
    piece = '';
  };
  for await (const { source, target, skipped } of readPairs(files, options)) {
    if (skipped) {
      skips.set(skipped, (skips.get(skipped) ?? 0) + 1);
      continue;
    }
    printed++;
    piece += `${JSON.stringify({ [from]: tidy(source), [to]: tidy(target) })}\n`;
    if (piece.length >= PIECE_LENGTH) await flush();
  }
  await flush();
  const names = files.join(' and ');
  const skipped = [...skips].map(([reason, count]) => `${count} ${reason}`).join(', ');
  const note = skipped && ` (skipped: ${skipped})`;
  if (printed === 0) throw badInput(`There is no pair in ${names}${note}. Check that this is the right file.`);
  display.say(`${names}: ${printed} ${printed === 1 ? 'pair' : 'pairs'}${note}.`);
}

function readPairs(files: readonly string[], { languages, encoding }: CorpusOptions): AsyncIterable<Pair> {
  const [source, target] = files.map((name) => ({ name, bytes: openFile(name) }));
  return target
    ? readAligned([source, target], encoding)
    : readBilingual(source.bytes, { name: source.name, languages, encoding });
}
