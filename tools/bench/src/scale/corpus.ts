// As many distinct pairs as a benchmark wants, each made of two of Tatoeba's.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Random } from '@macaronic/random';
import type { Workspace } from '../workspace.ts';

/** Returns the files by language. Each `seed` gives other pairs. */
export async function joinedPairs(workspace: Workspace, count: number, seed: number): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const language of ['en', 'de']) {
    const lines = await workspace.lines(`tatoeba-en-de/train.${language}.gz`);
    const random = new Random(seed);
    const draw = (): string => lines[random.below(lines.length)];
    files[language] = workspace.path(`joined.${count}.${seed}.${language}`);
    await pipeline(function* () {
      for (let line = 0; line < count; line++) yield `${draw()} ${draw()}\n`;
    }, createWriteStream(files[language]));
  }
  return files;
}
