import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';

/** Waits for `condition` to give a truthy value, and returns that value. */
export const until = (condition, timeout = 90_000) => vi.waitUntil(condition, { timeout, interval: 20 });

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'macaronic-test-'));

/** Writes a self-signed certificate for this machine, under the names that MinIO looks for. */
export function makeCertificate(folder) {
  mkdirSync(folder, { recursive: true });
  const cert = join(folder, 'public.crt');
  const key = join(folder, 'private.key');
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
  return { cert, key };
}
