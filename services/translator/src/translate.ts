import { badInput, required, type TranslatorService } from '@macaronic/contracts';
import { directionTo, putText, readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { loadTokenizer } from '@macaronic/subword';
import { CachedDecoder, createNetwork, readWeights, restore, translateLines } from '@macaronic/transformer';
import { TranslationWatch } from './watch.ts';

const MAX_BEAM = 100;
/** Lines are sorted by length within a window of this many. */
const WINDOW_LINES = 2000;

export const translate: JobFunction<typeof TranslatorService.method.translate> = async (request, context) => {
  const { store } = context;
  const { beam } = request;
  const [model, text] = [required(request.model, 'model'), required(request.text, 'text')];
  if (beam < 1 || beam > MAX_BEAM) throw badInput(`The beam must be from 1 to ${MAX_BEAM}, not ${beam}.`);
  const language = model.languages.indexOf(directionTo(model, request.to).to);
  const tokenizer = await loadTokenizer(store, required(model.vocabulary, 'vocabulary'));
  using network = createNetwork(model, request.precision);
  const decoder = new CachedDecoder(network);
  restore(network.parameters, await readWeights(store, model));

  const watch = new TranslationWatch();
  const settings = { language, beam, positions: network.architecture.positions };
  async function* translations(): AsyncIterable<string> {
    for await (const sources of windows(readText(store, text), WINDOW_LINES)) {
      context.signal.throwIfAborted();
      context.progress({ activity: 'translating', done: watch.lines, total: text.sentences, unit: 'lines' });
      const translated = translateLines(decoder, tokenizer, sources, settings);
      watch.see(sources, translated);
      yield* translated.lines;
    }
  }
  return { translations: await putText(store, translations()), warnings: watch.warnings() };
};

async function* windows(lines: AsyncIterable<string>, size: number): AsyncIterable<string[]> {
  let window: string[] = [];
  for await (const line of lines) {
    if (window.push(line) < size) continue;
    yield window;
    window = [];
  }
  if (window.length > 0) yield window;
}
