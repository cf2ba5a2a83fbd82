import { fileURLToPath } from 'node:url';
import { runService, stageService } from './index.ts';
import { probeService } from '../probe.fixture.ts';

const [port, metricsPort, version] = process.argv.slice(2).map(Number);
const start = stageService({
  jobs: probeService(version).methods,
  slots: 1,
  computeEntry: fileURLToPath(new URL('probe-compute.js', import.meta.url)),
  deviceEnvironment: async () => ({}),
});
await runService('probe', { host: '127.0.0.1', port, metricsPort }, start);
process.exit();
