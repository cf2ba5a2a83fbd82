import { Command } from 'commander';
import { DEFAULT_PORT, portNumber } from '../cluster/options.ts';
import { positiveInteger } from '../options.ts';

export const serviceCommand: Command = new Command('service')
  .description('run one service of a cluster: a stage, or the coordinator')
  .argument('<name>', 'coordinator, or a stage such as trainer')
  .option('--host <address>', 'where to listen; any but loopback needs MACARONIC_TOKEN', '127.0.0.1')
  .option('--port <number>', 'for gRPC; 0 takes a free one', portNumber, DEFAULT_PORT)
  .option('--metrics-port <number>', 'for /metrics, /ready and /live; 0 takes a free one', portNumber, 9464)
  .option('--slots <number>', 'how many jobs a stage computes at once', positiveInteger, 1)
  .addHelpText(
    'after',
    '\nIt needs MACARONIC_NATS_URL, MACARONIC_S3_URL, MACARONIC_S3_ACCESS_KEY and MACARONIC_S3_SECRET_KEY.\n' +
      '\nExample:\n  macaronic service switcher --port 7701 --metrics-port 9465',
  )
  .action(async (name: string, options: { host: string; port: number; metricsPort: number; slots: number }) => {
    const { serve } = await import('../cluster/serve.ts');
    await serve(name, options);
    // A request to a server that is away would go on being retried.
    process.exit();
  });
