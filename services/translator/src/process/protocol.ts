import type { Model, Precision } from '@macaronic/contracts';
import type { GivenGlossary } from '../glossaries.ts';
import type { Size, TextTranslation, TranslateOptions } from '../translator.ts';

/** A translator's process answers these methods. `load` must come first. */
export interface TranslatorMethods {
  load(request: {
    folder: string;
    precision: Precision;
    glossary?: GivenGlossary;
    memory?: readonly string[];
    bothSizes?: boolean;
  }): Promise<Model>;
  /** One translation of each size may be under way. */
  translate(request: { texts: readonly string[]; options: TranslateOptions; size: Size }): Promise<TextTranslation[]>;
  abandon(size: Size): void;
}
