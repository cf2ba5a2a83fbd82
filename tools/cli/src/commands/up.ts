import { Command, InvalidArgumentError } from 'commander';
import { DEFAULT_PORT, portNumber } from '../cluster/options.ts';
import type { UpOptions } from '../cluster/up.ts';

export const upCommand: Command = new Command('up')
  .description('run a cluster on this machine: NATS, MinIO and every service')
  .option('--port <number>', "the coordinator's port; 0 takes a free one", portNumber, DEFAULT_PORT)
  .option('--replicas <name=number>', 'how many of a stage to run; may be repeated', addReplicas)
  .addHelpText('after', '\nExample:\n  macaronic up --replicas switcher=3')
  .action(async (options: UpOptions) => (await import('../cluster/up.ts')).up(options));

function addReplicas(text: string, earlier: ReadonlyMap<string, number> = new Map()): ReadonlyMap<string, number> {
  const [, name, count] = /^\s*([\w-]+)\s*=\s*(\d{1,2})\s*$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be a stage and a number up to 99, such as switcher=3.');
  return new Map([...earlier, [name.toLowerCase(), Number(count)]]);
}
