import { MacaronicError, type Model } from '@macaronic/contracts';
import type { Logger } from 'pino';
import type { TranslatorProcess } from '../process/translator-process.ts';
import type { TextTranslation, TranslateOptions } from '../translator.ts';

/** A translator's process that is started again whenever it dies. */
export class KeptTranslator implements AsyncDisposable {
  /** Rejects if a new process cannot load the model. */
  readonly lost: Promise<void>;
  model: Model;
  ready = true;
  #current: Promise<TranslatorProcess>;
  #closed = false;

  constructor(first: TranslatorProcess, start: () => Promise<TranslatorProcess>, log: Logger) {
    this.model = first.model;
    this.#current = Promise.resolve(first);
    this.lost = this.#keep(first, start, log);
  }

  /** The batch that a process dies on fails, since it may be the cause. Later ones wait for the next process. */
  async translate(texts: string[], options: TranslateOptions): Promise<TextTranslation[]> {
    return (await this.#current).translate(texts, options);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed = true;
    await this.#current.then(
      (translator) => translator.close(),
      () => {},
    );
  }

  async #keep(translator: TranslatorProcess, start: () => Promise<TranslatorProcess>, log: Logger): Promise<void> {
    for (;;) {
      log.info({ translatorPid: translator.pid }, 'model loaded');
      const { message } = await translator.ended;
      if (this.#closed) return;
      log.error({ cause: message }, 'loading the model again');
      this.ready = false;
      this.#current = start().catch((cause: Error) => {
        throw new MacaronicError('unavailable', `The model could not be loaded again. ${cause.message}`, { cause });
      });
      translator = await this.#current;
      this.model = translator.model;
      this.ready = true;
    }
  }
}
