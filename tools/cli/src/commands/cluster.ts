import type { Command } from 'commander';
import { cancelCommand } from './cancel.ts';
import { gcCommand } from './gc.ts';
import { serviceCommand } from './service.ts';
import { statusCommand } from './status.ts';
import { upCommand } from './up.ts';
import { watchCommand } from './watch.ts';

/** Each loads gRPC, NATS and the S3 client only when it runs, so that the other commands start quickly. */
export const clusterCommands: Command[] = [
  upCommand,
  serviceCommand,
  statusCommand,
  watchCommand,
  cancelCommand,
  gcCommand,
];
