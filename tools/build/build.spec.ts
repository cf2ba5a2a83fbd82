import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

test('a build takes no file from under a running command, and removes those of older builds', async () => {
  const files = await readdir('dist', { recursive: true });
  await writeFile('dist/page/older.js', '');
  const missed = new Set();
  const looking = setInterval(() => {
    for (const file of files) if (!existsSync(`dist/${file}`)) missed.add(file);
  }, 20);
  onTestFinished(() => clearInterval(looking));
  await promisify(execFile)(process.execPath, ['--import', 'tsx', 'tools/build/build.ts']);
  expect([...missed]).toEqual([]);
  expect(await readdir('dist', { recursive: true })).toEqual(files);
});
