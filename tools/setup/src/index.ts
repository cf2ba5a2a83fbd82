export { aptDownload, hasApt } from './apt.ts';
export { buildOnce, cacheFolder, type Say } from './cache.ts';
export { condaInstall } from './conda.ts';
export { downloadFromHub, isHubName, pinHubModel } from './hub.ts';
export { fastestPrecision, planMachine, type Machine } from './machine.ts';
export { planRuntime, provideGpuRuntimes, provideRuntime } from './runtime.ts';
export { providePython, PYTHON_PEERS } from './peers.ts';
