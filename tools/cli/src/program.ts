import { createRequire } from 'node:module';
import { MacaronicError } from '@macaronic/contracts';
import { Command, CommanderError } from 'commander';
import { display } from './print/progress.ts';
import { guardStreams } from './print/streams.ts';

/** This path is relative to the built command in dist/. */
const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

/** Runs the one of these commands that the process's arguments name. */
export async function runProgram(commands: readonly Command[]): Promise<void> {
  const program = new Command('macaronic')
    .description('Builds a translator for a language pair with little or no parallel text.')
    .version(version, '-V, --version', 'Print the version.')
    .addHelpText('after', '\nExample:\n  macaronic demo');
  for (const command of commands) program.addCommand(command);
  guardStreams(fail);
  configure(program);
  await program.parseAsync().catch(fail);
}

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
