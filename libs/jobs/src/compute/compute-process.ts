import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { StoreLocation } from '@macaronic/artifacts';
import { cancelled, MacaronicError, type Progress, fromFailure, toFailure } from '@macaronic/contracts';
import type { Call } from '../call.ts';
import { jobName } from '../job-options.ts';
import type { Computed, FromChild, Question, ToChild } from './protocol.ts';

export interface ComputeHooks {
  readonly signal: AbortSignal;
  onProgress(progress: Progress): void;
  lastCheckpoint(): Promise<string | undefined>;
  saveCheckpoint(digest: string): Promise<void>;
}

const OUTPUT_KEPT = 2000;

/** The host's end of one child that runs `serveCompute`. */
export class ComputeProcess {
  readonly #child: ChildProcess;
  /** Resolves to how the process ended. */
  readonly #ended: Promise<string>;
  #onEnd: (how: string) => void = () => {};
  #output = '';

  constructor(entry: string, environment: Record<string, string>) {
    const scratch = mkdtempSync(join(tmpdir(), 'macaronic-scratch-'));
    this.#child = fork(entry, [String(process.pid), scratch], {
      execArgv: entry.endsWith('.ts') ? ['--import', 'tsx'] : [],
      env: { ...process.env, ...environment },
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream
        ?.setEncoding('utf8')
        .on('data', (text: string) => (this.#output = (this.#output + text).slice(-OUTPUT_KEPT)));
    }
    this.#ended = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => resolve(`could not start (${error.message})`));
      this.#child.on('close', (status, signal) => resolve(describeEnd(status, signal)));
    }).finally(() => rm(scratch, { recursive: true, force: true }));
    void this.#ended.then((how) => this.#onEnd(how));
  }

  get alive(): boolean {
    return this.#child.connected;
  }

  /** On an abort, a job that uses checkpoints has `graceMs()` to save one; any other is killed at once. */
  async compute(call: Call, store: StoreLocation, hooks: ComputeHooks, graceMs: () => number): Promise<Computed> {
    let answering: Promise<void> | undefined;
    let deadline: NodeJS.Timeout | undefined;
    const abort = (): void => {
      this.#send({ type: 'abort' });
      deadline = setTimeout(() => void this.kill(), answering ? graceMs() : 0);
    };
    hooks.signal.addEventListener('abort', abort);
    this.#output = '';
    try {
      return await new Promise<Computed>((resolve, reject) => {
        this.#onEnd = (how) => {
          const output = this.#output.trim() && ` Its last output:\n${this.#output.trim()}`;
          reject(new MacaronicError('internal', `The process computing ${call.job.name} ${how}.${output}`));
        };
        this.#child.on('message', (message: FromChild) => {
          if (message.type === 'progress') hooks.onProgress(message.progress);
          else if (message.type === 'done') resolve(message.computed);
          else if (message.type === 'failed') reject(fromFailure(message.failure, message.stack));
          else answering = this.#answer(message, hooks);
        });
        this.#send({ type: 'start', job: jobName(call.job), request: call.request, store });
      });
    } catch (error) {
      throw hooks.signal.aborted ? cancelled() : error;
    } finally {
      clearTimeout(deadline);
      hooks.signal.removeEventListener('abort', abort);
      this.#child.removeAllListeners('message');
      // The pointer must not move after the lease is released.
      await answering;
    }
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }

  async #answer(question: Question, hooks: ComputeHooks): Promise<void> {
    try {
      const digest = await (question.type === 'last-checkpoint'
        ? hooks.lastCheckpoint()
        : hooks.saveCheckpoint(question.digest));
      this.#send({ type: 'answer', digest: digest ?? undefined });
    } catch (error) {
      this.#send({ type: 'answer', failure: toFailure(error) });
    }
  }

  #send(message: ToChild): void {
    // A child that cannot be reached has ended, which is reported once, with its output.
    this.#child.send(message, () => {});
  }
}

function describeEnd(status: number | null, signal: NodeJS.Signals | null): string {
  if (signal === 'SIGKILL') return 'was killed, perhaps for lack of memory';
  return signal ? `crashed with ${signal}` : `exited with status ${status}`;
}
