import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MacaronicError } from '@macaronic/contracts';
import { buildOnce, cacheFolder, fingerprint, isBuilt, type Say } from './cache.ts';
import { chooseLibtensorflow, type LibtensorflowSource } from './libtensorflow.ts';
import { findProgram, runProgram } from './programs.ts';
import type { RuntimePlan } from './runtime-plan.ts';

const TFJS = { name: '@tensorflow/tfjs-node-gpu', version: '4.22.0' };
/** This is the newest Node-API version that the package looks for. It is stable across Node releases. */
const NAPI_VERSION = 8;

/** Says at once if this machine cannot build TensorFlow's binding. */
export function planTensorFlow(forGpu: boolean): RuntimePlan {
  const libtensorflow = chooseLibtensorflow(forGpu);
  const folder = cacheFolder('runtime', `${TFJS.version}-${fingerprint(libtensorflow.prefix)}`);
  if (!isBuilt(folder)) findBuildTools();
  return {
    binding: `${TFJS.name} ${TFJS.version}`,
    library: libtensorflow.description,
    folder,
    provide: (say) => provide(libtensorflow, folder, say),
  };
}

async function provide(libtensorflow: LibtensorflowSource, folder: string, say?: Say): Promise<Record<string, string>> {
  const cuda = await libtensorflow.install(say);
  const tfjs = join(folder, 'node_modules', TFJS.name);
  await buildOnce(folder, async () => {
    say?.(`Building ${TFJS.name} (once)`);
    const { npm, compiler } = findBuildTools();
    await installPackage(npm, folder);
    await compileBinding(compiler, tfjs, libtensorflow.prefix);
  });
  // conda-forge's build needs a newer C++ library than the one that Node would load first.
  const cppLibrary = join(libtensorflow.prefix, 'lib', 'libstdc++.so.6');
  return { ...cuda, MACARONIC_TFJS: tfjs, ...(existsSync(cppLibrary) && { LD_PRELOAD: cppLibrary }) };
}

function findBuildTools(): { npm: string; compiler: string } {
  const npm = findProgram('npm');
  const compiler = findProgram('c++', 'g++', 'clang++');
  if (npm && compiler) return { npm, compiler };
  const missing = compiler ? 'npm, which comes with Node.js' : 'a C++ compiler: install g++ or clang++';
  throw new MacaronicError('unavailable', `Building TensorFlow's Node.js binding needs ${missing}.`);
}

async function installPackage(npm: string, folder: string): Promise<void> {
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), JSON.stringify({ dependencies: { [TFJS.name]: TFJS.version } }));
  // Its install script would download a libtensorflow that is tied to CUDA 11.2.
  const options = ['--ignore-scripts', '--no-audit', '--no-fund', '--global=false', '--prefix', folder];
  await runProgram(`install ${TFJS.name}`, npm, ['install', ...options], folder);
}

/** The binding is two files. Compiling them directly spares users Python, make and a download of Node's headers. */
async function compileBinding(compiler: string, tfjs: string, prefix: string): Promise<void> {
  const headers = createRequire(import.meta.url)('node-api-headers') as { include_dir: string };
  const output = join(tfjs, 'lib', `napi-v${NAPI_VERSION}`, 'tfjs_binding.node');
  const libraries = join(prefix, 'lib');
  await mkdir(dirname(output), { recursive: true });
  await runProgram("compile TensorFlow's Node.js binding", compiler, [
    ...['-std=c++17', '-O2', '-shared', '-fPIC', `-DNAPI_VERSION=${NAPI_VERSION}`],
    ...['-I', headers.include_dir, '-I', join(prefix, 'include')],
    ...['tfjs_backend.cc', 'tfjs_binding.cc'].map((file) => join(tfjs, 'binding', file)),
    ...['-L', libraries, '-ltensorflow', '-ltensorflow_framework', '-Xlinker', '-rpath', '-Xlinker', libraries],
    ...['-o', output],
  ]);
}
