import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { AlignerService, badInput, required } from '@macaronic/contracts';
import { readText } from '@macaronic/formats';
import { Command } from 'commander';
import { checkWritable, importFile } from '../files.ts';
import { withScratchHost } from '../local.ts';
import { positiveInteger } from '../options.ts';
import { display } from '../progress.ts';

interface AlignOptions {
  readonly links?: string;
  readonly phraseTable?: string;
  readonly threads?: number;
}

const jobs = AlignerService.method;

export const alignCommand: Command = new Command('align')
  .description("link the words of parallel sentences, and print each pair's links in Pharaoh's format: 0-0 1-2")
  .argument('<source>', 'one sentence a line, with words split by spaces')
  .argument('<target>', 'their translations, line by line')
  .option('--links <file>', "take another aligner's links instead of aligning")
  .option('--phrase-table <file>', "also write the pairs of phrases, in Moses's format")
  .option('--threads <n>', 'any number gives the same links (default: all cores)', positiveInteger)
  .addHelpText('after', '\nExample:\n  macaronic align train.de train.en --phrase-table phrases.txt > links.de-en')
  .action(async (source: string, target: string, { links, phraseTable, threads }: AlignOptions) => {
    const inputs = links ? [source, target, links] : [source, target];
    if (inputs.filter((path) => path === '-').length > 1) throw badInput('Only one file can be standard input.');
    if (phraseTable) await checkWritable(phraseTable, '--phrase-table', inputs);
    await withScratchHost(async ({ store, run }) => {
      const files = { source: await importFile(store, source), target: await importFile(store, target) };
      const text = { form: { case: 'files', value: files } } as const;
      const { alignment, warnings } = links
        ? await run('check the links', jobs.importLinks, { text, links: await importFile(store, links) })
        : await run('align', jobs.align, { text, threads });
      warnings.forEach(display.warn);
      if (phraseTable) {
        const { content, pairs } = await run('extract phrases', jobs.extractPhrases, { alignment });
        await writeFile(phraseTable, store.open(required(content, 'table')));
        display.say(`Wrote ${pairs} pairs of phrases to ${phraseTable}.`);
      }
      await pipeline(
        async function* () {
          for await (const line of readText(store, required(alignment?.links, 'links'))) yield `${line}\n`;
        },
        process.stdout,
        { end: false },
      );
    });
  });
