import { badInput, MacaronicError, type ServingService } from '@macaronic/contracts';
import { directionTo } from '@macaronic/formats';
import { Busy, type Handlers } from '@macaronic/rpc';
import { Counter, Gauge, Histogram } from 'prom-client';
import { Batcher } from '../batcher.ts';
import { toResponse } from '../response.ts';
import { checkOptions, type TextTranslation, type TranslateOptions } from '../translator.ts';
import type { SupervisedTranslator } from './supervised-translator.ts';

const MAX_TEXTS = 1000;
/** A caller may ask for a beam up to this, or up to the server's default if that is wider. */
const MAX_BEAM = 16;

export interface ServiceOptions {
  readonly beam: number;
  readonly maxCharacters: number;
  readonly maxQueue: number;
}

/** This is bad input that HTTP has a status of its own for. */
export class TooLarge extends MacaronicError {
  constructor(what: string) {
    super('bad-input', `The request has ${what}. Send it in parts, or use "macaronic translate" for files.`);
  }
}

/** This is what `serve` does with a request, whichever way it came. */
export class TranslationService implements Handlers<typeof ServingService> {
  readonly #translator: SupervisedTranslator;
  readonly #options: ServiceOptions;
  readonly #maxBeam: number;
  readonly #batcher: Batcher<TranslateOptions, TextTranslation>;
  readonly #seconds = new Histogram({
    name: 'macaronic_request_seconds',
    help: 'From a request to its answer or refusal.',
    labelNames: ['outcome'],
  });
  #draining = false;

  constructor(translator: SupervisedTranslator, options: ServiceOptions) {
    this.#translator = translator;
    this.#options = options;
    this.#maxBeam = Math.max(MAX_BEAM, options.beam);
    checkOptions(translator.model, { beam: options.beam });
    const batches = new Counter({ name: 'macaronic_batches_total', help: 'The batches given to the model.' });
    const batcher = new Batcher<TranslateOptions, TextTranslation>((texts, settings) => {
      batches.inc();
      return translator.translate(texts, settings);
    });
    this.#batcher = batcher;
    new Gauge({
      name: 'macaronic_requests_waiting',
      help: 'The requests that are not yet in a batch.',
      collect() {
        this.set(batcher.waiting);
      },
    });
  }

  get ready(): boolean {
    return this.#translator.ready && !this.#draining;
  }

  /** Refuses new requests, and resolves once the others have their answers. */
  drain(): Promise<void> {
    this.#draining = true;
    return this.#batcher.drain();
  }

  readonly describeModel: Handlers<typeof ServingService>['describeModel'] = () => {
    const { directions, vocabulary, weights } = this.#translator.model;
    return Promise.resolve({
      directions,
      lowercase: vocabulary?.lowercase,
      weightsDigest: weights?.digest,
      defaultBeam: this.#options.beam,
      maxBeam: this.#maxBeam,
      maxCharacters: this.#options.maxCharacters,
      maxTexts: MAX_TEXTS,
    });
  };

  readonly translateTexts: Handlers<typeof ServingService>['translateTexts'] = async (request, signal) => {
    const record = this.#seconds.startTimer();
    try {
      const { texts, beam = this.#options.beam, nBest = 1 } = request;
      const options = { to: directionTo(this.#translator.model, request.to).to, beam, nBest };
      this.#admit(texts, options);
      const results = await this.#batcher.submit(texts, options, signal);
      record({ outcome: 'answered' });
      return { translations: results.map(toResponse) };
    } catch (error) {
      record({ outcome: error instanceof Busy ? 'busy' : MacaronicError.from(error).code });
      throw error;
    }
  };

  #admit(texts: readonly string[], { beam, nBest }: { beam: number; nBest: number }): void {
    const { maxCharacters, maxQueue } = this.#options;
    if (texts.length > MAX_TEXTS) throw new TooLarge(`${texts.length} texts, and the limit is ${MAX_TEXTS}`);
    const characters = texts.reduce((sum, text) => sum + [...text].length, 0);
    if (characters > maxCharacters) throw new TooLarge(`${characters} characters, and the limit is ${maxCharacters}`);
    for (const [name, value] of Object.entries({ beam, nBest })) {
      if (value < 1 || value > this.#maxBeam)
        throw badInput(`${name} must be from 1 to ${this.#maxBeam}, not ${value}.`);
    }
    if (this.#draining) throw new MacaronicError('unavailable', 'The server is stopping. Send the request again.');
    if (this.#batcher.waiting >= maxQueue) {
      throw new Busy(`The server is busy: ${maxQueue} requests are waiting. Send this one again in a moment.`);
    }
  }
}
