import type { Model, Precision } from '@macaronic/contracts';
import type { GivenGlossary } from '../glossaries.ts';
import type { TextTranslation, TranslateOptions } from '../translator.ts';

/** A translator's process answers these methods. `load` must come first. */
export interface TranslatorMethods {
  load(request: {
    folder: string;
    precision: Precision;
    glossary?: GivenGlossary;
    memory?: readonly string[];
  }): Promise<Model>;
  translate(request: { texts: readonly string[]; options: TranslateOptions }): TextTranslation[];
}
