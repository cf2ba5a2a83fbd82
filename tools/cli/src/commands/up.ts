import { Command, InvalidArgumentError } from 'commander';
import type { UpOptions } from '../cluster.ts';
import { COORDINATOR_PORT, portNumber } from '../options.ts';
import { table } from '../print/table.ts';
import { showing } from '../print/terminal.ts';

export const upCommand: Command = new Command('up')
  .description('Run a cluster on this machine, with NATS, MinIO and every service.')
  .option('--port <number>', 'Give the coordinator this port. 0 takes a free one.', portNumber, COORDINATOR_PORT)
  .option('--replicas <name=number>', 'Run this many of a stage. You can give this more than once.', addReplicas)
  .addHelpText('after', '\nExample:\n  macaronic up --replicas switcher=3')
  .action(async (options: UpOptions) => {
    const { up } = await import('../cluster.ts');
    await showing((caller) => up(options, caller, (addresses) => console.log(table(addresses))));
  });

function addReplicas(text: string, earlier: ReadonlyMap<string, number> = new Map()): ReadonlyMap<string, number> {
  const [, name, count] = /^\s*([\w-]+)\s*=\s*(\d{1,2})\s*$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be a stage and a number up to 99, such as switcher=3.');
  return new Map([...earlier, [name.toLowerCase(), Number(count)]]);
}
