import type { Failure, Model, Precision } from '@macaronic/contracts';
import type { DictionaryEntry } from '@macaronic/corpus';
import type { TextTranslation, TranslateOptions } from '../translator.ts';

/** What a translator's process is asked. It answers each question once, in order, and `load` comes first. */
export interface Questions {
  load(request: { folder: string; precision: Precision; glossary?: DictionaryEntry[] }): Promise<Model>;
  translate(request: { texts: readonly string[]; options: TranslateOptions }): TextTranslation[];
}

export interface Question<Name extends keyof Questions = keyof Questions> {
  readonly name: Name;
  readonly request: Parameters<Questions[Name]>[0];
}

export type Answer = { readonly value: unknown } | { readonly failure: Failure; readonly stack?: string };
