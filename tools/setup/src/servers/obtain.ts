import { join } from 'node:path';
import { aptDownload, hasApt } from '../apt.ts';
import type { Say } from '../cache.ts';
import { condaInstall } from '../conda.ts';
import { findProgram } from '../programs.ts';

export async function obtainNats(say?: Say): Promise<string> {
  const installed = findProgram('nats-server');
  if (installed) return installed;
  if (hasApt()) return join(await aptDownload(['nats-server'], say), 'usr/sbin/nats-server');
  return join(await condaInstall(['nats-server'], say), 'bin/nats-server');
}

export async function obtainMinio(say?: Say): Promise<string> {
  return findProgram('minio') ?? join(await condaInstall(['minio-server=2025.01.20'], say), 'bin/minio');
}
