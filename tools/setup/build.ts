import { cp, rm } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    macaronic: 'tools/cli/src/main.ts',
    index: 'tools/api/src/public/index.ts',
    compute: 'tools/api/src/local/compute.ts',
    'device-probe': 'tools/api/src/local/device-probe.ts',
    'translator-child': 'services/translator/src/process/translator-child.ts',
    'watchdog-thread': 'libs/processes/src/watchdog-thread.ts',
    'embedder-thread': 'services/embedder/src/embedder-thread.ts',
    'aligner-thread': 'services/aligner/src/aligner-thread.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
await cp('tools/api/src/public/macaronic.d.ts', 'dist/index.d.ts');
await cp('libs/report/src/report-assets', 'dist/report-assets', { recursive: true });
await cp('services/translator/src/server/page', 'dist/page', { recursive: true });
await cp('libs/graph/src/engines/tensorflow/kernels', 'dist/kernels', { recursive: true });
