import { translateFile, type TranslatedLine, type TranslateFileOptions } from '@macaronic/api';
import { DEFAULT_BEAM } from '@macaronic/recipe';
import { notesOn, toJsonLine, TranslationWatch } from '@macaronic/translator';
import { Command, Option } from 'commander';
import { encodingOption, engineOption, positiveInteger, precisionOption } from '../options.ts';
import { display } from '../print/progress.ts';
import { printEach } from '../print/terminal.ts';

export const translateCommand = new Command('translate')
  .description('Translate a file or standard input as it arrives, with one line of output for each line of input.')
  .argument('<model>', "Name a run's model folder.")
  .argument('[file]', 'Name a file of plain or gzipped text. - is standard input.', '-')
  .option('--to <language>', "Translate into this language. The default is the recipe's target language.")
  .option('--beam <n>', 'Search with a beam of this size. 1 is greedy.', positiveInteger, DEFAULT_BEAM)
  .option('--n-best <n>', "Write up to n rows for a line, each with the line's number and a score.", positiveInteger)
  .addOption(
    new Option('--json', 'Write one JSON object for each line, with the flags of the checks that it failed.').conflicts(
      'nBest',
    ),
  )
  .option('--glossary <file>', 'Give the terms in this file the translations that it lists.')
  .addOption(engineOption())
  .addOption(precisionOption())
  .addOption(encodingOption())
  .addHelpText('after', '\nExample:\n  echo "Save the file." | macaronic translate macaronic-demo/model')
  .action(async (folder: string, file: string, { json, ...options }: TranslateFileOptions & { json?: boolean }) => {
    const watch = new TranslationWatch();
    const format = ({ source, translation }: TranslatedLine): string => {
      watch.see(source, translation);
      if (json) return `${JSON.stringify(toJsonLine(translation))}\n`;
      for (const note of notesOn(translation)) display.warn(`line ${watch.lines}: ${note}`);
      if (!options.nBest) return `${translation.text}\n`;
      return translation.nBest.map(({ text, score }) => `${watch.lines}\t${score.toFixed(4)}\t${text}\n`).join('');
    };
    try {
      await printEach(translateFile(folder, file, options, display.say), (lines) => lines.map(format).join(''));
    } finally {
      // A read that is still waiting would keep this process alive.
      if (file === '-') process.stdin.destroy();
    }
    watch.copying().forEach(display.warn);
    if (options.glossary !== undefined) {
      display.say(`Glossary: ${watch.terms - watch.missedTerms} of ${watch.terms} terms were carried over.`);
    }
  });
