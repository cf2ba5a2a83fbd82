import { join } from 'node:path';
import { text as readStream } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ArtifactStore } from '@macaronic/artifacts';
import { required, TranslatorService, type Model } from '@macaronic/contracts';
import { decodeModelConfig, directionTo, MODEL_FILES, putText, readLines, readText } from '@macaronic/formats';
import { DEFAULT_BEAM, PRECISIONS } from '@macaronic/pipeline';
import { fastestPrecision, planRuntime } from '@macaronic/setup';
import { Command, Option } from 'commander';
import { openFile } from '../files.ts';
import { withScratchHost } from '../local.ts';
import { positiveInteger } from '../options.ts';
import { display } from '../progress.ts';

interface TranslateOptions {
  to?: string;
  beam: number;
  precision?: keyof typeof PRECISIONS;
  encoding?: string;
}

export const translateCommand = new Command('translate')
  .description('translate a file or standard input, one output line for each input line')
  .argument('<model>', "a run's model folder")
  .argument('[file]', 'plain or gzipped text; - is standard input', '-')
  .option('--to <language>', "the language to write (default: the recipe's target language)")
  .option('--beam <n>', 'the width of the search; 1 is greedy', positiveInteger, DEFAULT_BEAM)
  .addOption(
    new Option('--precision <type>', 'of matrix products (default: the faster here)').choices(Object.keys(PRECISIONS)),
  )
  .option('--encoding <label>', 'of the input (default: utf-8)')
  .addHelpText('after', '\nExample:\n  echo "Save the file." | macaronic translate macaronic-demo/model')
  .action(async (folder: string, file: string, options: TranslateOptions) => {
    planRuntime();
    await withScratchHost(async ({ store, run }) => {
      const model = await importModel(store, folder);
      const { to } = directionTo(model, options.to);
      const text = await putText(
        store,
        readLines(openFile(file), file === '-' ? 'standard input' : file, options.encoding),
      );
      const precision = PRECISIONS[options.precision ?? fastestPrecision()];
      const result = await run('translate', TranslatorService.method.translate, {
        model,
        text,
        to,
        beam: options.beam,
        precision,
      });
      result.warnings.forEach(display.warn);
      async function* output(): AsyncIterable<string> {
        for await (const line of readText(store, required(result.translations, 'translations'))) yield `${line}\n`;
      }
      await pipeline(output, process.stdout, { end: false });
    });
  });

async function importModel(store: ArtifactStore, folder: string): Promise<Model> {
  const configPath = join(folder, MODEL_FILES.config);
  const config = await readStream(openFile(configPath));
  const weights = await store.put(openFile(join(folder, MODEL_FILES.weights)));
  const tokenizer = await store.put(openFile(join(folder, MODEL_FILES.tokenizer)));
  return decodeModelConfig(config, configPath, weights, tokenizer);
}
