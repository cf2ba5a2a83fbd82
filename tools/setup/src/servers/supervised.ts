import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MacaronicError } from '@macaronic/contracts';
import type { Say } from '../cache.ts';
import { findProgram } from '../programs.ts';

export const LOOPBACK = '127.0.0.1';

const START_MS = 120_000;
const RESTART_MS = { first: 250, longest: 10_000 };

export interface Program {
  readonly name: string;
  readonly command: readonly string[];
  readonly environment: Record<string, string>;
  /** Its output is added to `logs/NAME.log` in here. */
  readonly folder: string;
  /** Answers 200 once the program is ready. */
  readonly readyUrl: string;
  readonly say?: Say | undefined;
}

/** Returns the wanted port if it is free, or for 0 any that is. */
export async function freePort(wanted = 0): Promise<number> {
  const server = createServer().listen(wanted, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A program that is started again whenever it dies, from `start` until `stop`. */
export class Supervised {
  #child: ChildProcess | undefined;
  #state: 'stopped' | 'starting' | 'running' = 'stopped';
  #restart: NodeJS.Timeout | undefined;
  #delay = RESTART_MS.first;

  readonly log: string;

  constructor(private readonly program: Program) {
    this.log = join(program.folder, 'logs', `${program.name}.log`);
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Resolves once the program is ready. One that dies before that is not started again. */
  async start(): Promise<void> {
    const { name, readyUrl } = this.program;
    this.#state = 'starting';
    this.#spawn();
    for (const deadline = Date.now() + START_MS; this.#child && Date.now() < deadline; await sleep(50)) {
      const response = await fetch(readyUrl, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
      await response?.body?.cancel();
      if (!response?.ok || !this.#child || this.#state !== 'starting') continue;
      this.#state = 'running';
      return;
    }
    await this.stop('SIGKILL');
    const end = readFileSync(this.log, 'utf8').trim().split('\n').slice(-3).join('\n');
    throw new MacaronicError('unavailable', `${name} did not start. Its log, ${this.log}, ends:\n${end}`);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.#state = 'stopped';
    clearTimeout(this.#restart);
    const child = this.#child;
    if (!child) return;
    child.kill(signal);
    await new Promise((resolve) => child.on('close', resolve));
  }

  #spawn(): void {
    const { name, command, environment, say } = this.program;
    // With setpriv the program ends with this process, even after a `kill -9`.
    const setpriv = findProgram('setpriv');
    const [file, ...args] = setpriv ? [setpriv, '--pdeathsig', 'KILL', ...command] : command;
    const output = openSync(this.log, 'a');
    // A group of its own keeps Ctrl-C from it, so that services can stop before the servers that they need.
    const child = spawn(file, args, {
      detached: true,
      env: { ...process.env, ...environment },
      stdio: ['ignore', output, output],
    });
    closeSync(output);
    const began = Date.now();
    this.#child = child.on('error', () => {});
    child.on('close', (status, signal) => {
      this.#child = undefined;
      if (this.#state !== 'running') return;
      say?.(`${name} died (${signal ?? `status ${status}`}), and is started again.`);
      this.#delay =
        Date.now() - began > RESTART_MS.longest ? RESTART_MS.first : Math.min(2 * this.#delay, RESTART_MS.longest);
      this.#restart = setTimeout(() => this.#spawn(), this.#delay);
    });
  }
}
