import { once } from 'node:events';
import { groupFiles, listPairs } from '@macaronic/api';
import { badInput, type Direction } from '@macaronic/contracts';
import { Command } from 'commander';
import { encodingOption, languagesOption } from '../options.ts';
import { display } from '../print/progress.ts';

/** Output is written in pieces of this length, so a fault in a small file comes before any of it. */
const PIECE_LENGTH = 2 ** 16;

interface CorpusOptions {
  readonly languages: Direction;
  readonly encoding?: string;
}

export const corpusCommand: Command = new Command('corpus')
  .description('Print the pairs in files as JSON Lines, the way a run reads them before it filters them.')
  .argument('<files...>', 'Name files that hold both languages, or line-aligned files two by two.')
  .addOption(languagesOption('Name the two languages.').makeOptionMandatory())
  .addOption(encodingOption())
  .addHelpText(
    'after',
    '\nExamples:\n  macaronic corpus memory.tmx --languages en,de\n  macaronic corpus train.en train.de --languages en,de',
  )
  .action(async (paths: string[], options: CorpusOptions) => {
    for (const files of await groupFiles(paths, options.languages)) await printPairs(files, options);
  });

async function printPairs(files: readonly string[], options: CorpusOptions): Promise<void> {
  const { from, to } = options.languages;
  const skips = new Map<string, number>();
  let printed = 0;
  let piece = '';
  const flush = async (): Promise<void> => {
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
    piece = '';
  };
  for await (const { source, target, skipped } of listPairs(files, options.languages, options.encoding)) {
    if (skipped) {
      skips.set(skipped, (skips.get(skipped) ?? 0) + 1);
      continue;
    }
    printed++;
    piece += `${JSON.stringify({ [from]: source, [to]: target })}\n`;
    if (piece.length >= PIECE_LENGTH) await flush();
  }
  await flush();
  const names = files.join(' and ');
  const skipped = [...skips].map(([reason, count]) => `${count} ${reason}`).join(', ');
  const note = skipped && ` (skipped: ${skipped})`;
  if (printed === 0) throw badInput(`There is no pair in ${names}${note}. Check that this is the right file.`);
  display.say(`${names}: ${printed} ${printed === 1 ? 'pair' : 'pairs'}${note}.`);
}
