import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { badInput } from '@macaronic/contracts';
import { readDictionary, readLines } from '@macaronic/corpus';
import { DEFAULT_BEAM, type PRECISIONS } from '@macaronic/recipe';
import { fastestPrecision, provideRuntime } from '@macaronic/setup';
import {
  checkOptions,
  notesOn,
  TranslationWatch,
  TranslatorProcess,
  type TextTranslation,
} from '@macaronic/translator';
import { Command } from 'commander';
import { checkReadable, openFile } from '../files.ts';
import { positiveInteger, precisionOption } from '../options.ts';
import { display } from '../progress.ts';
import { encodingOption } from './text-options.ts';
import { windowsOf } from './translate-windows.ts';

/** How long a line from a pipe or a terminal waits for others to share its batch. */
const PATIENCE_MS = 20;

interface Options {
  to?: string;
  beam: number;
  nBest?: number;
  glossary?: string;
  precision?: keyof typeof PRECISIONS;
  encoding?: string;
}

export const translateCommand = new Command('translate')
  .description('translate a file or standard input as it arrives, one output line for each input line')
  .argument('<model>', "a run's model folder")
  .argument('[file]', 'plain or gzipped text; - is standard input', '-')
  .option('--to <language>', "the language to write (default: the recipe's target language)")
  .option('--beam <n>', 'the width of the search; 1 is greedy', positiveInteger, DEFAULT_BEAM)
  .option('--n-best <n>', 'write up to n rows a line: its number, a score and a translation', positiveInteger)
  .option('--glossary <file>', 'terms and the translations to use for them, as TSV or CSV')
  .addOption(precisionOption())
  .addOption(encodingOption())
  .addHelpText('after', '\nExample:\n  echo "Save the file." | macaronic translate macaronic-demo/model')
  .action(
    async (folder: string, file: string, { glossary: glossaryFile, precision, encoding, ...options }: Options) => {
      if (file !== '-') await checkReadable(file);
      else if (glossaryFile === '-')
        throw badInput('The text and the glossary cannot both be standard input. Name a file.');
      const glossary =
        glossaryFile === undefined ? undefined : await readDictionary(openFile(glossaryFile), glossaryFile);
      await using translator = await TranslatorProcess.start(folder, {
        precision: precision ?? fastestPrecision(),
        glossary,
        deviceEnvironment: () => provideRuntime(display.say),
      });
      checkOptions(translator.model, options);

      const lines = readLines(openFile(file), file === '-' ? 'standard input' : file, encoding);
      const mayPause = file === '-' || !(await stat(file)).isFile();
      const watch = new TranslationWatch();
      async function* output(): AsyncIterable<string> {
        for await (const sources of windowsOf(lines, mayPause ? PATIENCE_MS : undefined)) {
          const rows = (await translator.translate(sources, options)).map((translation, index) => {
            watch.see(sources[index], translation);
            for (const note of notesOn(translation)) display.warn(`line ${watch.lines}: ${note}`);
            return options.nBest ? nBestRows(watch.lines, translation) : `${translation.text}\n`;
          });
          yield rows.join('');
        }
      }
      try {
        await pipeline(output, process.stdout, { end: false });
      } finally {
        // A read that is still waiting would keep this process alive.
        if (file === '-') process.stdin.destroy();
      }
      watch.copying().forEach(display.warn);
      if (glossary)
        display.say(`Glossary: ${watch.terms - watch.missedTerms} of ${watch.terms} terms were carried over.`);
    },
  );

function nBestRows(line: number, { nBest }: TextTranslation): string {
  return nBest.map(({ text, score }) => `${line}\t${score.toFixed(4)}\t${text}\n`).join('');
}
