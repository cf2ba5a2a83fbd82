import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.base.json', import.meta.url), 'utf8')).compilerOptions;

export default defineConfig({
  resolve: {
    alias: Object.keys(paths).map((name) => ({
      find: new RegExp(`^${name}$`),
      replacement: fileURLToPath(new URL(paths[name][0], import.meta.url)),
    })),
  },
  test: {
    include: ['{libs,services,tools}/**/*.spec.ts'],
    globalSetup: 'tools/setup/src/before-tests.fixture.ts',
    // Many tests wait on servers and child processes, so even two cores are kept busier by two workers.
    maxWorkers: Math.max(2, availableParallelism() >> 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
