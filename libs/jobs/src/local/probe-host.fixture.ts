import { fileURLToPath } from 'node:url';
import { FolderStore } from '@macaronic/artifacts';
import { Probe } from '../probe.fixture.ts';
import { LocalHost } from './local-host.ts';

export function probeHost(folder, options = {}) {
  return new LocalHost({
    store: new FolderStore(folder),
    computeEntry: fileURLToPath(new URL('../compute/probe-compute.fixture.ts', import.meta.url)),
    deviceEnvironment: async () => ({ PROBE_DEVICE: 'ready' }),
    ...options,
  });
}

// As a script, it is a run that a test can kill.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await probeHost(process.argv[2]).run(Probe.method.act, JSON.parse(process.argv[3]));
}
