import { required, type TranslatorService } from '@macaronic/contracts';
import { putText, readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { checkOptions, Translator } from './translator.ts';
import { TranslationWatch } from './watch.ts';

/** Lines are sorted by length within a window of this many. */
const WINDOW_LINES = 2000;

export const translate: JobFunction<typeof TranslatorService.method.translate> = async (request, context) => {
  const { store } = context;
  const model = required(request.model, 'model');
  const text = required(request.text, 'text');
  checkOptions(model, request);
  using translator = await Translator.load(store, model, { precision: request.precision });

  const watch = new TranslationWatch();
  const evidence: string[] = [];
  async function* output(): AsyncIterable<string> {
    for await (const sources of windows(readText(store, text), WINDOW_LINES)) {
      context.signal.throwIfAborted();
      context.progress({ activity: 'translating', done: watch.lines, total: text.sentences, unit: 'lines' });
      for (const [index, translation] of translator.translate(sources, request).entries()) {
        watch.see(sources[index], translation);
        if (request.withEvidence) evidence.push(JSON.stringify(translation.evidence));
        yield translation.text;
      }
    }
  }
  const translations = await putText(store, output());
  const { placeholders, intact, flagged } = watch;
  return {
    translations,
    warnings: watch.warnings(),
    placeholders,
    intact,
    flagged,
    evidence: request.withEvidence ? await putText(store, evidence) : undefined,
  };
};

async function* windows(lines: AsyncIterable<string>, size: number): AsyncIterable<string[]> {
  let window: string[] = [];
  for await (const line of lines) {
    window.push(line);
    if (window.length < size) continue;
    yield window;
    window = [];
  }
  if (window.length > 0) yield window;
}
