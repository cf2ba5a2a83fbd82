import { cp, rm } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    macaronic: 'tools/cli/src/main.ts',
    index: 'tools/cli/src/api/index.ts',
    compute: 'tools/cli/src/compute.ts',
    'device-probe': 'tools/cli/src/device-probe.ts',
    'translator-child': 'services/translator/src/process/child.ts',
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
await cp('tools/cli/src/api/macaronic.d.ts', 'dist/index.d.ts');
await cp('libs/report/src/report-assets', 'dist/report-assets', { recursive: true });
await cp('services/translator/src/server/page', 'dist/page', { recursive: true });
