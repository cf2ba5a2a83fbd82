import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { aptDownload, aptDownloadFrom, DEBIAN_KEYS, hasApt } from '../apt.ts';
import type { Say } from '../cache.ts';
import { condaInstall } from '../conda.ts';
import { findProgram } from '../programs.ts';

export async function obtainNats(say?: Say): Promise<string> {
  const installed = findProgram('nats-server');
  if (installed) return installed;
  if (hasApt()) {
    // Debian 13 has NATS 2.10, which is what deploy/ runs.
    const download = existsSync(DEBIAN_KEYS)
      ? aptDownloadFrom('trixie', ['nats-server'], say)
      : aptDownload(['nats-server'], say);
    return join(await download, 'usr/sbin/nats-server');
  }
  return join(await condaInstall(['nats-server'], say), 'bin/nats-server');
}

export async function obtainMinio(say?: Say): Promise<string> {
  return findProgram('minio') ?? join(await condaInstall(['minio-server=2025.01.20'], say), 'bin/minio');
}
