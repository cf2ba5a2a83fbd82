#!/usr/bin/env node
// Scripts may start `translate` for every line, so it does not wait for the other commands to load.
const entry = process.argv[2] === 'translate' ? 'translate-command' : 'all-commands';
await import(new URL(`${entry}.js`, import.meta.url).href);

export {};
