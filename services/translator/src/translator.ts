import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, required, type Model, type Precision } from '@macaronic/contracts';
import { directionTo } from '@macaronic/formats';
import type { DictionaryEntry } from '@macaronic/corpus';
import { claimLanes } from '@macaronic/graph';
import { loadTokenizer, type Tokenizer } from '@macaronic/subword';
import {
  CachedDecoder,
  createNetwork,
  Glossary,
  readWeights,
  restore,
  translateLines,
  type LineTranslation,
  type Network,
} from '@macaronic/transformer';
import { joinLines, LINE_BREAK } from './line-breaks.ts';

const MAX_BEAM = 100;

export type TextTranslation = LineTranslation;

export interface TranslateOptions {
  /** The language to write; by default that of the model's first direction. */
  readonly to?: string;
  /** 1 is greedy search. */
  readonly beam: number;
  /** The most translations to list for each text; by default 1. The beam widens to match. */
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

/** A model that is loaded in this process, which needs the native runtime. */
export class Translator implements Disposable {
  private readonly decoder: CachedDecoder;
  /** By the language to write. */
  private readonly glossaries: (Glossary | undefined)[] = [];

  private constructor(
    readonly model: Model,
    private readonly tokenizer: Tokenizer,
    private readonly network: Network,
    private readonly entries?: readonly DictionaryEntry[],
  ) {
    this.decoder = new CachedDecoder(network, claimLanes());
  }

  /** A glossary's sources are in the language that is read, and its targets in the one that is written. */
  static async load(
    store: ArtifactStore,
    model: Model,
    { precision, glossary }: { precision: Precision; glossary?: readonly DictionaryEntry[] },
  ): Promise<Translator> {
    const tokenizer = await loadTokenizer(store, required(model.vocabulary, 'vocabulary'));
    const weights = await readWeights(store, model);
    const network = createNetwork(model, precision);
    try {
      const translator = new Translator(model, tokenizer, network, glossary);
      restore(network.parameters, weights);
      return translator;
    } catch (error) {
      network[Symbol.dispose]();
      throw error;
    }
  }

  /** One translation for each text. A text's lines are translated apart, and its line breaks are kept. */
  translate(texts: readonly string[], options: TranslateOptions): TextTranslation[] {
    const { model, tokenizer, entries } = this;
    checkOptions(model, options);
    const { beam, nBest = 1 } = options;
    const language = model.languages.indexOf(directionTo(model, options.to).to);
    if (entries) this.glossaries[language] ??= new Glossary(entries, tokenizer, language);
    const glossary = this.glossaries[language];
    const { positions } = this.network.architecture;
    const settings = { language, beam: Math.max(beam, nBest), nBest, positions, glossary };
    const linesByText = texts.map((text) => text.split(LINE_BREAK));
    const { details } = translateLines(this.decoder, tokenizer, linesByText.flat(), settings);
    return linesByText.map(({ length }, index) => joinLines(details.splice(0, length), texts[index]));
  }

  [Symbol.dispose](): void {
    this.network[Symbol.dispose]();
  }
}
