export { aptDownload, hasApt } from './apt.ts';
export { buildOnce, cacheFolder, type Say } from './cache.ts';
export { condaInstall } from './conda.ts';
export { fastestPrecision } from './processor.ts';
export { planRuntime, provideRuntime } from './runtime.ts';
export { PYTHON_PEERS } from './peers.ts';
