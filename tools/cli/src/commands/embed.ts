import { writeFile } from 'node:fs/promises';
import { EmbedderService, required } from '@macaronic/contracts';
import { readVectors } from '@macaronic/formats';
import { vectorsToText } from '@macaronic/corpus';
import { EMBEDDING_DEFAULTS, toEmbedRequest } from '@macaronic/recipe';
import { Command } from 'commander';
import { checkWritable, importFile } from '../files.ts';
import { withScratchHost } from '../local.ts';
import { positiveInteger } from '../options.ts';
import { display } from '../progress.ts';

/** Whole words are rarer than a recipe's sub-words, and map better after more training. */
const DEFAULTS = { ...EMBEDDING_DEFAULTS, window: 5, subsample: 1e-4, epochs: 10 };

interface EmbedOptions {
  readonly out: string;
  readonly dimensions: number;
  readonly epochs: number;
  readonly minCount: number;
  readonly seed: number;
  readonly threads?: number;
}

export const embedCommand: Command = new Command('embed')
  .description('train word2vec on the text of one language')
  .argument('<text>', 'one sentence a line, with words split by spaces; - is standard input')
  .requiredOption('--out <file>', "where to write the vectors, in word2vec's text format")
  .option('--dimensions <n>', 'the size of a vector', positiveInteger, DEFAULTS.dimensions)
  .option('--epochs <n>', 'passes over the text', positiveInteger, DEFAULTS.epochs)
  .option('--min-count <n>', 'leave out words that occur less often', positiveInteger, DEFAULTS.minCount)
  .option('--seed <n>', 'the random seed', positiveInteger, 1)
  .option('--threads <n>', 'only 1 gives the same vectors twice (default: all cores)', positiveInteger)
  .addHelpText('after', '\nExample:\n  macaronic embed mono.en.gz --out en.vec')
  .action(async (path: string, { out, seed, ...settings }: EmbedOptions) => {
    await checkWritable(out, '--out', [path]);
    await withScratchHost(async ({ store, run }) => {
      const corpus = { case: 'words', value: await importFile(store, path) } as const;
      const request = toEmbedRequest({ ...DEFAULTS, ...settings }, seed, corpus);
      const { vectors, rows } = await run('embed', EmbedderService.method.embed, request);
      await writeFile(out, vectorsToText(await readVectors(store, required(vectors, 'vectors'))));
      display.say(`Wrote ${rows} vectors to ${out}.`);
    });
  });
