import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { MacaronicError } from '@macaronic/contracts';
import { buildOnce, cacheFolder, isBuilt, type Say } from './cache.ts';
import { condaInstall, condaPrefix, findConda } from './conda.ts';
import { findProgram, runProgram } from './programs.ts';

const CONDA_PACKAGES = ['libtensorflow=2.19.1'];
const ARCHIVES = 'https://storage.googleapis.com/tensorflow/versions/2.18.0';
const NEEDED_FILES = ['include/tensorflow/c/c_api.h', 'lib/libtensorflow.so'];
const OTHER_SOURCES =
  'Install micromamba, mamba or conda, or set MACARONIC_LIBTENSORFLOW to a folder or to the URL of an archive ' +
  "that holds libtensorflow's include/ and lib/.";

export interface LibtensorflowSource {
  readonly description: string;
  /** This says where include/ and lib/ are, or will be. */
  readonly prefix: string;
  install(say?: Say): Promise<unknown>;
}

export function fingerprint(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

/** Takes what the user names, else conda-forge, else TensorFlow's own archive. */
export function chooseLibtensorflow(): LibtensorflowSource {
  const named = process.env.MACARONIC_LIBTENSORFLOW;
  if (named) return /^https?:\/\//.test(named) ? fromArchive(named) : fromFolder(resolve(named));
  const prefix = condaPrefix(CONDA_PACKAGES);
  if (isBuilt(prefix) || findConda()) {
    const description = `${CONDA_PACKAGES[0]} from conda-forge`;
    return { description, prefix, install: (say) => condaInstall(CONDA_PACKAGES, say) };
  }
  return fromArchive(`${ARCHIVES}/libtensorflow-${findProgram('nvidia-smi') ? 'gpu' : 'cpu'}-linux-x86_64.tar.gz`);
}

function fromFolder(prefix: string): LibtensorflowSource {
  checkContents(prefix, prefix);
  return { description: prefix, prefix, install: () => Promise.resolve() };
}

function fromArchive(url: string): LibtensorflowSource {
  const prefix = cacheFolder('libtensorflow', fingerprint(url));
  const unpack = async (say?: Say): Promise<void> => {
    say?.(`Downloading ${url} (once)`);
    await mkdir(prefix);
    const archive = join(prefix, 'archive.tar.gz');
    await download(url, archive);
    await runProgram('unpack libtensorflow', 'tar', ['-xzf', archive, '-C', prefix]);
    await rm(archive);
    checkContents(prefix, url);
  };
  return { description: url, prefix, install: (say) => buildOnce(prefix, () => unpack(say)) };
}

async function download(url: string, file: string): Promise<void> {
  const refuse = (reason: string): never => {
    throw new MacaronicError('unavailable', `Could not download ${url} (${reason}). ${OTHER_SOURCES}`);
  };
  const response = await fetch(url).catch(() => refuse('no connection'));
  await writeFile(file, response.ok && response.body ? response.body : refuse(`HTTP status ${response.status}`));
}

function checkContents(prefix: string, name: string): void {
  const missing = NEEDED_FILES.find((file) => !existsSync(join(prefix, file)));
  if (missing) throw new MacaronicError('unavailable', `${name} has no ${missing}. ${OTHER_SOURCES}`);
}
