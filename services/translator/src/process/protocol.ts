import type { Model, Precision } from '@macaronic/contracts';
import type { DictionaryEntry } from '@macaronic/corpus';
import type { TextTranslation, TranslateOptions } from '../translator.ts';

/** A translator's process answers these methods. `load` must come first. */
export interface TranslatorMethods {
  load(request: { folder: string; precision: Precision; glossary?: DictionaryEntry[] }): Promise<Model>;
  translate(request: { texts: readonly string[]; options: TranslateOptions }): TextTranslation[];
}
