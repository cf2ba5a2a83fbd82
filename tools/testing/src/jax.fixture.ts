import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { buildOnce, cacheFolder, condaInstall } from '@macaronic/setup';
import { expect } from 'vitest';

const JAX = 'jax==0.12.1';
const run = promisify(execFile);

/** The plug-in for processors is old, and StableHLO's text changes, so a current XLA must take our programs too. */
export async function expectJaxToCompile(programs) {
  const python = join(await condaInstall(['python=3.13', 'pip'], console.error), 'bin', 'python');
  const packages = cacheFolder('python', JAX);
  await buildOnce(packages, () => run(python, ['-m', 'pip', 'install', '--quiet', '--target', packages, JAX]));
  const script = fileURLToPath(new URL('compile-with-jax.py', import.meta.url));
  const { stdout } = await run(python, [script, programs], { env: { PYTHONPATH: packages } });
  const written = readdirSync(programs).filter((name) => name.endsWith('.mlir'));
  expect(written).not.toEqual([]);
  expect(Number(stdout)).toBe(written.length);
}
