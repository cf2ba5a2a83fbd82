import { cp, rm } from 'node:fs/promises';
import { build } from 'esbuild';

/** The entries of a group share their code, and so load all of it. Those that must start quickly stand alone. */
const GROUPS: Record<string, string>[] = [
  {
    'all-commands': 'tools/cli/src/all-commands.ts',
    index: 'tools/api/src/public/index.ts',
    compute: 'tools/api/src/local/compute.ts',
    'device-probe': 'tools/api/src/local/device-probe.ts',
    'embedder-thread': 'services/embedder/src/embedder-thread.ts',
    'aligner-thread': 'services/aligner/src/aligner-thread.ts',
  },
  { macaronic: 'tools/cli/src/main.ts' },
  { 'translate-command': 'tools/cli/src/translate-command.ts' },
  { 'translator-child': 'services/translator/src/process/translator-child.ts' },
  { 'watchdog-thread': 'libs/processes/src/watchdog-thread.ts' },
];

await rm('dist', { recursive: true, force: true });
for (const entryPoints of GROUPS) {
  await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    packages: 'external',
    logLevel: 'warning',
  });
}
await cp('tools/api/src/public/macaronic.d.ts', 'dist/index.d.ts');
await cp('libs/report/src/report-assets', 'dist/report-assets', { recursive: true });
await cp('services/translator/src/server/page', 'dist/page', { recursive: true });
await cp('libs/graph/src/engines/tensorflow/kernels', 'dist/kernels', { recursive: true });
