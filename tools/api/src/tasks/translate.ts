import { stat } from 'node:fs/promises';
import { badInput, type EngineName } from '@macaronic/contracts';
import { checkReadable, openFile, readLines } from '@macaronic/corpus';
import type { PRECISIONS } from '@macaronic/recipe';
import { fastestPrecision, provideRuntime, type Say } from '@macaronic/setup';
import { checkOptions, TranslatorProcess, type TextTranslation, type TranslateOptions } from '@macaronic/translator';
import { loadGlossary } from '../files.ts';
import { windowsOf } from './translate-windows.ts';

/** A line from a pipe or a terminal waits this long for others to share its batch. */
const PATIENCE_MS = 20;

export interface TranslateFileOptions extends TranslateOptions {
  /** This is the path of a glossary. */
  readonly glossary?: string;
  /** These are the paths of translation memories. */
  readonly memory?: readonly string[];
  readonly engine?: EngineName | 'auto';
  readonly precision?: keyof typeof PRECISIONS;
  readonly encoding?: string;
}

export interface TranslatedLine {
  readonly source: string;
  readonly translation: TextTranslation;
}

/** Checks the paths and the options, and loads the model that is to translate `file`. */
export async function startTranslator(
  folder: string,
  file: string,
  { glossary: terms, memory, engine, precision = fastestPrecision(engine), ...options }: TranslateFileOptions,
  say: Say,
): Promise<TranslatorProcess> {
  if (file === '-' && terms === '-') {
    throw badInput('The text and the glossary cannot both be standard input. Name a file.');
  }
  if (file !== '-') await checkReadable(file);
  const glossary = terms === undefined ? undefined : await loadGlossary(terms);
  const deviceEnvironment = (): Promise<Record<string, string>> => provideRuntime(say, engine);
  const translator = await TranslatorProcess.start(folder, { precision, glossary, memory, deviceEnvironment });
  try {
    checkOptions(translator.model, options);
    return translator;
  } catch (error) {
    await translator.close();
    throw error;
  }
}

/** Translates a file as it arrives, and gives its lines a batch at a time. The file "-" is standard input. */
export async function* translateFile(
  folder: string,
  file: string,
  options: TranslateFileOptions,
  say: Say,
): AsyncIterable<TranslatedLine[]> {
  await using translator = await startTranslator(folder, file, options, say);
  const { from, to, beam, nBest, encoding } = options;
  const lines = readLines(openFile(file), file === '-' ? 'standard input' : file, encoding);
  const mayPause = file === '-' || !(await stat(file)).isFile();
  for await (const sources of windowsOf(lines, mayPause ? PATIENCE_MS : undefined)) {
    const translations = await translator.translate(sources, { from, to, beam, nBest });
    yield translations.map((translation, index) => ({ source: sources[index], translation }));
  }
}
