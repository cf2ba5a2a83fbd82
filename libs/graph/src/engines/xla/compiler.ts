// Compiling takes seconds to minutes, so compiled programs are kept on disk, each beside its StableHLO.
import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Client } from './client.ts';
import type { Pointer } from './pjrt.ts';

/** The folder keeps this many programs, which are those that were used last. */
const MAX_PROGRAMS = 400;
const COMPILED = '.compiled.gz';
const SOURCE = '.mlir';

export type Compile = (text: string, replicas: number) => Pointer;

/** `target` names all that the machine code depends on, apart from the program. */
export function cachingCompiler(client: Client, folder: string, target: string): Compile {
  return (text, replicas) => {
    const stem = join(folder, createHash('sha256').update(`${target}\n${replicas}\n${text}`).digest('hex'));
    try {
      // The archive's checksum keeps damaged machine code from being run.
      const executable = client.deserialise(gunzipSync(readFileSync(stem + COMPILED)));
      utimesSync(stem + COMPILED, new Date(), new Date());
      return executable;
    } catch {
      const executable = client.compile(text, replicas);
      keep(folder, stem, text, () => client.serialise(executable));
      return executable;
    }
  };
}

function keep(folder: string, stem: string, text: string, serialise: () => Uint8Array): void {
  const unfinished = join(folder, randomUUID());
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(stem + SOURCE, text);
    writeFileSync(unfinished, gzipSync(serialise(), { level: 1 }));
    renameSync(unfinished, stem + COMPILED);
    removeOldest(folder);
  } catch {
    // A folder that is full or read-only costs only another compilation.
    if (existsSync(unfinished)) rmSync(unfinished);
  }
}

function removeOldest(folder: string): void {
  const programs = readdirSync(folder)
    .filter((name) => name.endsWith(COMPILED))
    .map((name) => ({
      stem: join(folder, name.slice(0, -COMPILED.length)),
      used: statSync(join(folder, name)).mtimeMs,
    }))
    .sort((a, b) => b.used - a.used);
  for (const { stem } of programs.slice(MAX_PROGRAMS)) {
    for (const ending of [COMPILED, SOURCE]) rmSync(stem + ending, { force: true });
  }
}
