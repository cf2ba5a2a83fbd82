import { InvalidArgumentError, Option } from 'commander';

export const DEFAULT_PORT = 7700;

export function clusterOption(): Option {
  return new Option('--cluster <host:port>', "the coordinator's address")
    .env('MACARONIC_CLUSTER')
    .default(`127.0.0.1:${DEFAULT_PORT}`);
}

export function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('It must be a port, from 0 to 65535.');
  return Number(text);
}
