import { join } from 'node:path';
import { cancelled, MacaronicError, type Model } from '@macaronic/contracts';
import { checkReadable } from '@macaronic/corpus';
import { MODEL_FILES } from '@macaronic/formats';
import { Child, entryBeside, type Exit } from '@macaronic/processes';
import { PRECISIONS } from '@macaronic/recipe';
import pLimit from 'p-limit';
import type { GivenGlossary } from '../glossaries.ts';
import { findModelFolder } from '../model-folder.ts';
import type { TextTranslation, TranslateOptions } from '../translator.ts';
import type { TranslatorMethods } from './protocol.ts';

export interface StartOptions {
  readonly precision: keyof typeof PRECISIONS;
  readonly glossary?: GivenGlossary;
  /** These are the paths of translation memories. An earlier one wins over a later one. */
  readonly memory?: readonly string[];
  /** Returns what the process needs in its environment to run an engine. */
  readonly deviceEnvironment: () => Promise<Record<string, string>>;
  /** This stops the loading. */
  readonly signal?: AbortSignal;
}

/**
 * This runs one model in a child process, since an engine needs an environment of its own and blocks its thread.
 * While it is idle, it does not keep this process alive.
 */
export class TranslatorProcess implements AsyncDisposable {
  readonly #child: Child<TranslatorMethods>;
  readonly #inTurn = pLimit(1);
  #model!: Model;
  #closed = false;

  private constructor(environment: Record<string, string>) {
    const errorFor = ({ status, signal, error }: Exit, output: string): Error => {
      if (this.#closed) return new MacaronicError('cancelled', 'The translator has been closed.');
      const how = error?.message ?? signal ?? `status ${status}`;
      const hint = signal === 'SIGKILL' ? ' Perhaps memory ran out.' : '';
      return new MacaronicError('unavailable', `The translator's process ended (${how}).${hint}${output}`);
    };
    this.#child = new Child({ entry: entryBeside(import.meta.url, 'translator-child'), environment, errorFor });
  }

  /** Starts a process, and loads the model in `folder` into it. */
  static async start(
    folder: string,
    { precision, glossary, memory, deviceEnvironment, signal }: StartOptions,
  ): Promise<TranslatorProcess> {
    // A mistyped path should not wait for the runtime to be set up.
    await checkReadable(join(findModelFolder(folder), MODEL_FILES.config));
    const environment = await deviceEnvironment();
    if (signal?.aborted) throw cancelled();
    const translator = new TranslatorProcess(environment);
    const close = (): void => void translator.close();
    signal?.addEventListener('abort', close);
    try {
      const request = { folder, glossary, memory, precision: PRECISIONS[precision] };
      translator.#model = await translator.#whileBusy(() => translator.#child.channel.call('load', request));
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

  /** This resolves to why the process has ended, which is what any later call throws. */
  get ended(): Promise<Error> {
    return this.#child.ended;
  }

  /** Calls may overlap. They are computed one at a time, in order. */
  translate(texts: readonly string[], options: TranslateOptions): Promise<TextTranslation[]> {
    return this.#whileBusy(() => this.#child.channel.call('translate', { texts, options }));
  }

  /** Ends the process at once. Unanswered calls throw `cancelled`. */
  close(): Promise<void> {
    this.#closed = true;
    return this.#child.kill();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #whileBusy<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => {
      this.#child.keepAlive(true);
      return call().finally(() => this.#child.keepAlive(this.#closed));
    });
  }
}
