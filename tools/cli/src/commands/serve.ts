import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { badInput } from '@macaronic/contracts';
import { readDictionary } from '@macaronic/corpus';
import { DEFAULT_BEAM } from '@macaronic/recipe';
import { Command } from 'commander';
import { portNumber } from '../cluster/options.ts';
import { openFile } from '../files.ts';
import { precisionOption } from '../online/options.ts';
import { positiveInteger } from '../options.ts';
import type { ServeOptions } from '../serving/serve-model.ts';

type Options = Omit<ServeOptions, 'glossary'> & { glossary?: string; run?: string; system?: string };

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
    const { serveModel } = await import('../serving/serve-model.ts');
    if (run === undefined) return serveModel(() => Promise.resolve(folder!), { ...rest, glossary });
    const { fetchStoredModel } = await import('../serving/stored-model.ts');
    const copy = await mkdtemp(join(tmpdir(), 'macaronic-model-'));
    try {
      await serveModel(() => fetchStoredModel(run, system, copy), { ...rest, glossary });
    } finally {
      await rm(copy, { recursive: true, force: true });
    }
  });
