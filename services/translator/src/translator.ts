import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, required, type ByLanguage, type Model, type Precision } from '@macaronic/contracts';
import { directionTo } from '@macaronic/formats';
import { loadTokenizer, type Tokenizer } from '@macaronic/subword';
import { Glossary, translateTexts, type GlossaryEntry, type TextTranslation } from '@macaronic/text';
import {
  CachedDecoder,
  createNetwork,
  readWeights,
  restore,
  sentenceModel,
  type Network,
} from '@macaronic/transformer';

const MAX_BEAM = 100;

export type { TextTranslation };

/** This holds a glossary's entries for each direction, under the language that the direction writes. */
export type Glossaries = ByLanguage<readonly GlossaryEntry[] | undefined>;

export interface TranslateOptions {
  /** This is the language to write. The default is that of the model's first direction. */
  readonly to?: string;
  /** 1 is greedy search. */
  readonly beam: number;
  /** At most this many translations are listed for each text. The default is 1. The beam widens to match. */
  readonly nBest?: number;
}

/** Refuses what `translate` would refuse, with no network loaded. */
export function checkOptions(model: Model, { to, beam, nBest = 1 }: TranslateOptions): void {
  directionTo(model, to);
  for (const [name, value] of Object.entries({ beam, 'n-best count': nBest })) {
    if (!Number.isInteger(value) || value < 1 || value > MAX_BEAM) {
      throw badInput(`The ${name} must be from 1 to ${MAX_BEAM}, not ${value}.`);
    }
  }
}

/** This is a model that is loaded in this process, which needs the native runtime. */
export class Translator implements Disposable {
  private readonly decoder: CachedDecoder;
  private readonly glossaries = new Map<string, Glossary>();

  private constructor(
    readonly model: Model,
    private readonly tokenizer: Tokenizer,
    private readonly network: Network,
    private readonly entries: Glossaries,
  ) {
    this.decoder = new CachedDecoder(network, network.graph.engine.claimLanes());
  }

  static async load(
    store: ArtifactStore,
    model: Model,
    { precision, glossaries = {} }: { precision: Precision; glossaries?: Glossaries },
  ): Promise<Translator> {
    const tokenizer = await loadTokenizer(store, required(model.vocabulary, 'vocabulary'), model.languages);
    const weights = await readWeights(store, model);
    const network = createNetwork(model, precision);
    try {
      const translator = new Translator(model, tokenizer, network, glossaries);
      restore(network.parameters, weights);
      return translator;
    } catch (error) {
      network[Symbol.dispose]();
      throw error;
    }
  }

  /** Gives one translation for each text. A text's line breaks are kept. */
  translate(texts: readonly string[], options: TranslateOptions): TextTranslation[] {
    checkOptions(this.model, options);
    const { beam, nBest = 1 } = options;
    const direction = directionTo(this.model, options.to);
    const { positions } = this.network.architecture;
    const model = sentenceModel(this.decoder, this.tokenizer, { direction, beam: Math.max(beam, nBest), positions });
    const entries = this.entries[direction.to];
    if (entries && !this.glossaries.has(direction.to)) this.glossaries.set(direction.to, new Glossary(entries, model));
    return translateTexts(texts, { model, glossary: this.glossaries.get(direction.to) }, nBest);
  }

  [Symbol.dispose](): void {
    this.network[Symbol.dispose]();
  }
}
