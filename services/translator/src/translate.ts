import { badInput, required, type TranslatorService } from '@macaronic/contracts';
import { directionTo, putText, readText } from '@macaronic/formats';
import type { JobFunction } from '@macaronic/jobs';
import { foldSpaces, loadTokenizer } from '@macaronic/subword';
import { CachedDecoder, createNetwork, readWeights, restore, translateLines } from '@macaronic/transformer';

const MAX_BEAM = 100;
/** Lines are sorted by length within a window of this many. */
const WINDOW_LINES = 2000;
/** Below this, a few names or numbers that rightly stay as they are would look like copying. */
const LINES_TO_JUDGE = 10;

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

  const splitLines: number[] = [];
  let [done, copies] = [0, 0];
  async function* translated(): AsyncIterable<string> {
    for await (const sources of windows(readText(store, text), WINDOW_LINES)) {
      context.signal.throwIfAborted();
      context.progress({ activity: 'translating', done, total: text.sentences, unit: 'lines' });
      const { lines, split } = translateLines(decoder, tokenizer, sources, {
        language,
        beam,
        positions: network.architecture.positions,
      });
      splitLines.push(...split.map((index) => done + index + 1));
      copies += lines.filter(
        (line, index) => line && line.toLowerCase() === foldSpaces(sources[index]).toLowerCase(),
      ).length;
      done += lines.length;
      yield* lines;
    }
  }
  const translations = await putText(store, translated());

  const warnings: string[] = [];
  if (splitLines.length > 0) {
    const shown = `${splitLines.slice(0, 10).join(', ')}${splitLines.length > 10 ? ` and ${splitLines.length - 10} more` : ''}`;
    warnings.push(`Lines too long for the model were translated in pieces: ${shown}.`);
  }
  if (done >= LINES_TO_JUDGE && copies > done / 2) {
    warnings.push(
      `The model copies its input: ${Math.round((100 * copies) / done)}% of the lines came back unchanged.`,
    );
  }
  return { translations, warnings };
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
