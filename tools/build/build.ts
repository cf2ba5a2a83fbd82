import { cp, rm } from 'node:fs/promises';
import { builtinModules } from 'node:module';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { moveInto } from './move-into.ts';

/** The build is made aside, since `npm test` builds again, perhaps while `npm start` runs from dist/. */
const NEXT = 'dist/.next';
/** These share their code, and so load all of it. */
const SHARING = {
  'all-commands': 'tools/cli/src/all-commands.ts',
  index: 'libs/client/src/public/index.ts',
  compute: 'tools/cli/src/services/compute.ts',
  'device-probe': 'libs/client/src/local/device-probe.ts',
  'embedder-thread': 'services/embedder/src/embedder-thread.ts',
  'aligner-thread': 'services/aligner/src/aligner-thread.ts',
};
/** These must start quickly. Each stands alone, and holds the packages that it needs at once, as one file loads sooner. */
const QUICK = {
  macaronic: 'tools/cli/src/main.ts',
  'translate-command': 'tools/cli/src/translate-command.ts',
  'translator-child': 'libs/inference/src/translator-child.ts',
  'watchdog-thread': 'libs/processes/src/watchdog-thread.ts',
};

const laterFromOutside: Plugin = {
  name: 'later-from-outside',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ kind, path }) =>
      kind === 'dynamic-import' && !path.startsWith('@macaronic/') ? { external: true } : undefined,
    );
  },
};
const forNode: BuildOptions = {
  outdir: NEXT,
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
};

await rm(NEXT, { recursive: true, force: true });
await build({ ...forNode, entryPoints: SHARING, packages: 'external' });
for (const [out, entry] of Object.entries(QUICK)) {
  await build({
    ...forNode,
    entryPoints: [{ in: entry, out }],
    minifyWhitespace: true,
    // Some packages' builds in CommonJS hide their own files from a bundler.
    mainFields: ['module', 'main'],
    plugins: [laterFromOutside],
    // Packages in CommonJS need this.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
}
await cp('libs/client/src/public/macaronic.d.ts', `${NEXT}/index.d.ts`);
// The report's script is also read from the source tree, by whatever runs from there.
await build({
  entryPoints: ['libs/report/src/page/report.ts'],
  outfile: 'libs/report/src/report-assets/report.js',
  format: 'iife',
  bundle: true,
  target: 'es2022',
  logLevel: 'warning',
});
/** gettext's parser sets up its streams as it loads, and the page does without the names of ISO 639-3. */
const STAND_IN = 'module.exports = { inherits() {}, createRequire: () => () => ({ iso6393: [] }) };';
// The libraries also hold code for Node.js and for corpora, which the page never calls.
const withoutNode: Plugin = {
  name: 'without-node',
  setup(builder) {
    builder.onResolve(
      { filter: new RegExp(`^(?:node:|(?:koffi|encoding|hucre/.*|hyparquet.*|${builtinModules.join('|')})$)`) },
      ({ path }) => ({
        path,
        namespace: 'empty',
        sideEffects: false,
      }),
    );
    builder.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: STAND_IN }));
  },
};
const forBrowsers: BuildOptions = {
  outdir: `${NEXT}/page`,
  format: 'esm',
  bundle: true,
  minify: true,
  target: 'es2022',
  plugins: [withoutNode],
  logLevel: 'warning',
};
await build({ ...forBrowsers, entryPoints: ['services/editor/src/worker.ts'] });
await build({
  ...forBrowsers,
  entryPoints: ['services/editor/src/page.ts'],
  splitting: true,
  inject: ['tools/build/browser-globals.ts'],
});
await cp('libs/report/src/report-assets', `${NEXT}/report-assets`, { recursive: true });
for (const file of ['index.html', 'page.css']) await cp(`services/editor/src/${file}`, `${NEXT}/page/${file}`);
await moveInto(NEXT, 'dist');
