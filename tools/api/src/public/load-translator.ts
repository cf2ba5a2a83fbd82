import { DEFAULT_BEAM } from '@macaronic/recipe';
import { fastestPrecision, provideRuntime } from '@macaronic/setup';
import {
  Batcher,
  checkOptions,
  type TextTranslation,
  toResponse,
  type TranslateOptions,
  TranslatorProcess,
} from '@macaronic/translator';
import { z } from 'zod';
import { loadGlossary } from '../files.ts';
import { parseArgument, withCodedErrors, progressKeys, signalSchema } from './edge.ts';
import type * as Api from './macaronic.d.ts';

/** A long list is translated this many texts at a time, so that an abort leaves little work running. */
const WINDOW_TEXTS = 500;

const term = z.string().min(1);
const loadSchema = z.strictObject({
  ...progressKeys,
  engine: z.enum(['auto', 'tensorflow', 'xla']).optional(),
  precision: z.enum(['float32', 'bfloat16']).optional(),
  glossary: z.union([z.string(), z.array(z.object({ source: term, target: term }))]).optional(),
  memory: z.array(z.string()).optional(),
});
const translateSchema = z.strictObject({
  to: z.string().optional(),
  from: z.string().optional(),
  beam: z.int().default(DEFAULT_BEAM),
  nBest: z.int().default(1),
  signal: signalSchema,
});

export const loadTranslator: typeof Api.loadTranslator = (model, options = {}) =>
  withCodedErrors(async () => {
    const { engine, precision, glossary, memory, signal, onProgress } = parseArgument('options', loadSchema, options);
    const child = await TranslatorProcess.start(parseArgument('model', z.string(), model), {
      precision: precision ?? fastestPrecision(engine),
      glossary:
        typeof glossary === 'string'
          ? await loadGlossary(glossary)
          : glossary?.map((entry) => ({ ...entry, weight: 1 })),
      memory,
      deviceEnvironment: () => provideRuntime((message) => onProgress?.({ type: 'note', message }), engine),
      signal,
    });
    return translatorOn(child);
  });

function translatorOn(child: TranslatorProcess): Api.Translator {
  const batcher = new Batcher<TranslateOptions, TextTranslation>((texts, options, signal) =>
    child.translate(texts, options, signal),
  );
  const translate = (input: string | readonly string[], given: Api.TranslateOptions = {}): Promise<unknown> =>
    withCodedErrors(async () => {
      const { signal, ...options } = parseArgument('options', translateSchema, given);
      const texts = typeof input === 'string' ? [input] : parseArgument('texts', z.array(z.string()), input);
      checkOptions(child.model, options);
      const translations: Api.Translation[] = [];
      for (let start = 0; start < texts.length; start += WINDOW_TEXTS) {
        translations.push(
          ...(await batcher.submit(texts.slice(start, start + WINDOW_TEXTS), options, signal)).map(toResponse),
        );
      }
      return typeof input === 'string' ? translations[0] : translations;
    });
  return {
    directions: child.model.directions.map(({ from, to }) => ({ from, to })),
    translate: translate as Api.Translator['translate'],
    close: () => child.close(),
  };
}
