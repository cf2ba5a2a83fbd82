import { badInput } from '@macaronic/contracts';
import { readDictionary } from '@macaronic/corpus';
import { DEFAULT_BEAM } from '@macaronic/recipe';
import { fastestPrecision, provideRuntime } from '@macaronic/setup';
import type { ServeOptions } from '@macaronic/translator/server';
import { Command } from 'commander';
import { portNumber } from '../cluster/options.ts';
import { openFile } from '../files.ts';
import { positiveInteger, precisionOption } from '../options.ts';

type Options = Omit<ServeOptions, 'glossary' | 'precision' | 'provideRuntime'> & {
  precision?: ServeOptions['precision'];
  glossary?: string;
  run?: string;
  system?: string;
};

export const serveCommand: Command = new Command('serve')
  .description('answer translation requests over gRPC and HTTP, with a page to try the model')
  .argument('[model]', "a run's model folder")
  .option('--run <id>', "serve this finished run's model from a cluster's object store, in place of a folder")
  .option('--system <name>', "which of that run's systems (default: main)")
  .option('--host <address>', 'where to listen; any but loopback needs MACARONIC_TOKEN', '127.0.0.1')
  .option('--port <number>', 'for HTTP and the page; 0 takes a free one', portNumber, 8080)
  .option('--grpc-port <number>', 'for gRPC; 0 takes a free one', portNumber, 7710)
  .option('--beam <n>', 'for requests that name none; 1 is greedy', positiveInteger, DEFAULT_BEAM)
  .addOption(precisionOption())
  .option('--glossary <file>', 'terms and the translations that they should get')
  .option('--max-characters <n>', 'refuse a request with more text', positiveInteger, 20_000)
  .option('--max-queue <n>', 'refuse a request when this many are waiting', positiveInteger, 256)
  .addHelpText(
    'after',
    '\nExample:\n  macaronic serve macaronic-demo/model\n' +
      `  curl localhost:8080/v1/translate --json '{"texts": ["Save the file."]}'`,
  )
  .action(async (folder: string | undefined, { glossary: terms, run, system, ...rest }: Options) => {
    if ((folder === undefined) === (run === undefined)) throw badInput('Name a model folder or --run, one of the two.');
    if (system !== undefined && run === undefined)
      throw badInput("--system needs --run. Name the system's own folder.");
    const glossary = terms === undefined ? undefined : await readDictionary(openFile(terms), terms);
    const options = { ...rest, precision: rest.precision ?? fastestPrecision(), glossary, provideRuntime };
    const { serveFolder, serveRun } = await import('../serving/serve.ts');
    await (run === undefined ? serveFolder(folder!, options) : serveRun(run, system, options));
  });
