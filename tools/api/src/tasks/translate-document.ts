import { openFile } from '@macaronic/corpus';
import { translateDocument, type DocumentFormat, type Translated } from '@macaronic/documents';
import { directionTo } from '@macaronic/formats';
import { progressEvent, type Caller } from '../caller.ts';
import { readReplaced } from '../replace-file.ts';
import { startTranslator, type TranslateFileOptions } from './translate.ts';

/** This is enough texts to batch by length, and few enough for progress to show. */
const WINDOW_TEXTS = 256;

/** Translates a document, and gives it in its own format. `out` names the file that it is to replace, if any. */
export async function translateDocumentFile(
  folder: string,
  file: string,
  { format, out, ...options }: TranslateFileOptions & { format: DocumentFormat; out?: string },
  { say, warn, onEvent }: Caller,
): ReturnType<typeof translateDocument> {
  await using translator = await startTranslator(folder, file, options, say);
  const { from, to, beam, encoding } = options;
  const translate = async (texts: string[]): Promise<Translated[]> => {
    const translations: Translated[] = [];
    for (let done = 0; done < texts.length; done += WINDOW_TEXTS) {
      onEvent(progressEvent('translate', { activity: 'translating', done, total: texts.length, unit: 'texts' }));
      translations.push(...(await translator.translate(texts.slice(done, done + WINDOW_TEXTS), { from, to, beam })));
    }
    return translations;
  };
  const name = file === '-' ? 'standard input' : file;
  const replaced = out === undefined ? undefined : await readReplaced(out);
  const direction = directionTo(translator.model, to, from);
  return await translateDocument(openFile(file), { name, format, encoding, direction, warn, replaced }, translate);
}
