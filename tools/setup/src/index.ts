export { aptDownload, hasApt } from './apt.ts';
export { buildOnce, cacheFolder, type Say } from './cache.ts';
export { condaInstall, findConda } from './conda.ts';
export { fastestPrecision } from './processor.ts';
export { findProgram } from './programs.ts';
export { planRuntime, provideRuntime } from './runtime.ts';
export { PYTHON_PEERS } from './peers.ts';
