import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { MacaronicError } from '@macaronic/contracts';

const SHOWN_LINES = 15;

/** Gives the path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Runs a program quietly; a failure says what it was for, and shows the end of its output. */
export async function runProgram(purpose: string, program: string, args: string[], cwd?: string): Promise<void> {
  try {
    await promisify(execFile)(program, args, { cwd, maxBuffer: Infinity });
  } catch (cause) {
    const { stderr, message } = cause as Error & { stderr?: string };
    const output = (stderr || message).trim().split('\n').slice(-SHOWN_LINES).join('\n');
    throw new MacaronicError('unavailable', `Could not ${purpose}. ${program} said:\n${output}`, { cause });
  }
}
