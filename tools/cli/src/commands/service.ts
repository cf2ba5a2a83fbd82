import { Command } from 'commander';
import { COORDINATOR_PORT, hostOption, portNumber, positiveInteger } from '../options.ts';

export const serviceCommand: Command = new Command('service')
  .description('Run one service of a cluster, which is a stage or the coordinator.')
  .argument('<name>', 'Name the coordinator, or a stage such as trainer.')
  .addOption(hostOption())
  .option('--port <number>', 'Serve gRPC on this port. 0 takes a free one.', portNumber, COORDINATOR_PORT)
  .option(
    '--metrics-port <number>',
    'Serve /metrics, /ready and /live on this port. 0 takes a free one.',
    portNumber,
    9464,
  )
  .option('--slots <number>', 'Let a stage compute this many jobs at once.', positiveInteger, 1)
  .addHelpText(
    'after',
    '\nIt needs MACARONIC_NATS_URL, MACARONIC_S3_URL, MACARONIC_S3_ACCESS_KEY and MACARONIC_S3_SECRET_KEY.\n' +
      '\nExample:\n  macaronic service switcher --port 7701 --metrics-port 9465',
  )
  .action(async (name: string, options: { host: string; port: number; metricsPort: number; slots: number }) => {
    const { runNamedService } = await import('../cluster.ts');
    await runNamedService(name, options);
    // A request to a server that is away would go on being retried.
    process.exit();
  });
