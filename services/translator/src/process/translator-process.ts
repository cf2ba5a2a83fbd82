import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cancelled, MacaronicError, type Model, fromFailure } from '@macaronic/contracts';
import { checkReadable, type DictionaryEntry } from '@macaronic/corpus';
import { MODEL_FILES } from '@macaronic/formats';
import { PRECISIONS } from '@macaronic/recipe';
import pLimit from 'p-limit';
import type { TextTranslation, TranslateOptions } from '../translator.ts';
import type { Answer, Question, Questions } from './protocol.ts';

/** The build puts every module in one folder, with this one. */
const ENTRY = fileURLToPath(new URL('translator-child.js', import.meta.url));
const OUTPUT_KEPT = 2000;

export interface StartOptions {
  readonly precision: keyof typeof PRECISIONS;
  readonly glossary?: DictionaryEntry[];
  /** Returns what the process needs in its environment to run TensorFlow. */
  readonly deviceEnvironment: () => Promise<Record<string, string>>;
  /** Stops the loading. */
  readonly signal?: AbortSignal;
}

/**
 * One model in a child process, since TensorFlow needs an environment of its own and blocks its thread.
 * While it is idle, it does not keep this process alive.
 */
export class TranslatorProcess implements AsyncDisposable {
  /** Resolves to why the process has ended, which is what any later call throws. */
  readonly ended: Promise<MacaronicError>;
  readonly #child: ChildProcess;
  readonly #inTurn = pLimit(1);
  #model!: Model;
  #end: MacaronicError | undefined;
  #closed = false;
  #settle: (outcome: Answer | MacaronicError) => void = () => {};

  private constructor(environment: Record<string, string>) {
    this.#child = fork(ENTRY, {
      execArgv: [],
      env: { ...process.env, ...environment },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let output = '';
    this.#child.stderr
      ?.setEncoding('utf8')
      .on('data', (text: string) => (output = (output + text).slice(-OUTPUT_KEPT)));
    this.#child.on('message', (answer: Answer) => this.#settle(answer));
    this.ended = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => resolve(error.message));
      this.#child.on('close', (status, signal) => resolve(signal ?? `status ${status}`));
    }).then((how) => {
      const hint = how === 'SIGKILL' ? ' Perhaps memory ran out.' : '';
      const last = output.trim() && ` Its last output:\n${output.trim()}`;
      this.#end = this.#closed
        ? new MacaronicError('cancelled', 'The translator has been closed.')
        : new MacaronicError('unavailable', `The translator's process ended (${how}).${hint}${last}`);
      this.#settle(this.#end);
      return this.#end;
    });
  }

  static async start(
    folder: string,
    { precision, glossary, deviceEnvironment, signal }: StartOptions,
  ): Promise<TranslatorProcess> {
    // A mistyped path should not wait for the runtime to be set up.
    await checkReadable(join(folder, MODEL_FILES.config));
    const environment = await deviceEnvironment();
    if (signal?.aborted) throw cancelled();
    const translator = new TranslatorProcess(environment);
    const close = (): void => void translator.close();
    signal?.addEventListener('abort', close);
    try {
      const request = { folder, glossary, precision: PRECISIONS[precision] };
      translator.#model = await translator.#ask({ name: 'load', request });
      return translator;
    } catch (error) {
      await translator.close();
      throw error;
    } finally {
      signal?.removeEventListener('abort', close);
    }
  }

  get model(): Model {
    return this.#model;
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Calls may overlap. They are computed one at a time, in order. */
  translate(texts: readonly string[], options: TranslateOptions): Promise<TextTranslation[]> {
    return this.#ask({ name: 'translate', request: { texts, options } });
  }

  /** Ends the process at once. Unanswered calls throw `cancelled`. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#hold('ref');
    this.#child.kill('SIGKILL');
    await this.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #ask<Name extends keyof Questions>(question: Question<Name>): Promise<Awaited<ReturnType<Questions[Name]>>> {
    return await this.#inTurn(async () => {
      if (this.#end) throw this.#end;
      this.#hold('ref');
      const outcome = await new Promise<Answer | MacaronicError>((resolve) => {
        this.#settle = resolve;
        // A child that cannot be reached has ended, which `ended` reports.
        this.#child.send(question, () => {});
      });
      if (!this.#closed) this.#hold('unref');
      if (outcome instanceof MacaronicError) throw outcome;
      if ('failure' in outcome)
        throw fromFailure(outcome.failure, Object.assign(new Error(), { stack: outcome.stack }));
      return outcome.value as Awaited<ReturnType<Questions[Name]>>;
    });
  }

  #hold(how: 'ref' | 'unref'): void {
    for (const handle of [this.#child, this.#child.channel, this.#child.stderr as Socket | null]) handle?.[how]();
  }
}
