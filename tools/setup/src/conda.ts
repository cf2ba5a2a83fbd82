import { MacaronicError } from '@macaronic/contracts';
import { buildOnce, cacheFolder, type Say } from './cache.ts';
import { findProgram, runProgram } from './programs.ts';

export function findConda(): string | undefined {
  return findProgram('micromamba', 'mamba', 'conda');
}

export function condaPrefix(packages: string[]): string {
  return cacheFolder('conda', packages.join('+').replace(/[^\w.+-]/g, '-'));
}

/** Installs conda-forge packages, such as `minio-server=2025.01.20`, once, and returns their prefix. */
export function condaInstall(packages: string[], say?: Say): Promise<string> {
  const prefix = condaPrefix(packages);
  const names = packages.join(', ');
  return buildOnce(prefix, async () => {
    const conda = findConda();
    if (!conda) throw new MacaronicError('unavailable', `Installing ${names} needs micromamba, mamba or conda.`);
    say?.(`Installing ${names} from conda-forge (once)`);
    const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    await runProgram(`install ${names}`, conda, ['create', ...options, ...packages]);
  });
}
