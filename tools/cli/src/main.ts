#!/usr/bin/env node
import { createRequire } from 'node:module';
import { MacaronicError } from '@macaronic/contracts';
import { Command, CommanderError } from 'commander';
import { alignCommand } from './commands/align.ts';
import { cancelCommand } from './commands/cancel.ts';
import { corpusCommand } from './commands/corpus.ts';
import { demoCommand } from './commands/demo.ts';
import { doctorCommand } from './commands/doctor.ts';
import { embedCommand } from './commands/embed.ts';
import { exportCommand } from './commands/export.ts';
import { gcCommand } from './commands/gc.ts';
import { initCommand } from './commands/init.ts';
import { lexiconCommand } from './commands/lexicon.ts';
import { previewCommand } from './commands/preview.ts';
import { runCommand } from './commands/run.ts';
import { scoreCommand } from './commands/score.ts';
import { serveCommand } from './commands/serve.ts';
import { serviceCommand } from './commands/service.ts';
import { statusCommand } from './commands/status.ts';
import { translateCommand } from './commands/translate.ts';
import { upCommand } from './commands/up.ts';
import { updateCommand } from './commands/update.ts';
import { watchCommand } from './commands/watch.ts';
import { display } from './print/progress.ts';
import { guardStreams } from './print/streams.ts';

const COMMANDS = [
  demoCommand,
  runCommand,
  initCommand,
  corpusCommand,
  previewCommand,
  translateCommand,
  updateCommand,
  serveCommand,
  exportCommand,
  scoreCommand,
  embedCommand,
  lexiconCommand,
  alignCommand,
  doctorCommand,
  upCommand,
  serviceCommand,
  statusCommand,
  watchCommand,
  cancelCommand,
  gcCommand,
];

/** This path is relative to the built command in dist/. */
const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const program = new Command('macaronic')
  .description('Builds a translator for a language pair with little or no parallel text.')
  .version(version, '-V, --version', 'Print the version.')
  .addHelpText('after', '\nExample:\n  macaronic demo');
for (const command of COMMANDS) program.addCommand(command);

function configure(command: Command): void {
  command.helpOption('-h, --help', 'Show this help.');
  if (command.commands.length > 0) command.helpCommand('help [command]', "Show a command's help.");
  // Commander would exit with 1 on a usage error, where we promise 2.
  command.exitOverride().commands.forEach(configure);
}

function report(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;
  const error = MacaronicError.from(thrown);
  const isOurs = error.code === 'internal';
  display.clear();
  display.say(`macaronic: ${error.message}`);
  if (isOurs && error.cause instanceof Error) display.say(error.cause.stack ?? '');
  return error.code === 'bad-input' ? 2 : 1;
}

/** A write that fails is heard of twice, from its stream and from its command. */
function fail(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') process.exitCode ||= report(error);
}

guardStreams(fail);
configure(program);
await program.parseAsync().catch(fail);
