// A model keeps what it knew by training on its old text beside the corrections.
import { byLanguage, required, type Model } from '@macaronic/contracts';
import { putText, type KeptText } from '@macaronic/formats';
import { Random } from '@macaronic/random';
import type { Settings } from '@macaronic/recipe';
import { loadTokenizer } from '@macaronic/subword';
import type { SystemRunner } from '../runner.ts';
import type { Pairs } from '../steps/corpus.ts';
import { translateText } from '../steps/translate.ts';

const MADE_UP_SENTENCES = 8000;
/** A made-up sentence keeps this share of the words of the real one that it is made from. */
const KEPT_WORDS = 0.4;

/** Pairs each language's untranslated sentences with what the model makes of them now, if it translates from there. */
export async function translateForRehearsal(
  runner: SystemRunner,
  settings: Pick<Settings, 'engine' | 'precision'>,
  model: Model,
  monolingual: KeptText['monolingual'],
): Promise<Pairs[]> {
  const parts: Pairs[] = [];
  for (const direction of model.directions.filter(({ from }) => monolingual[from]?.length > 0)) {
    const text = await putText(runner.store, monolingual[direction.from]);
    const request = { model, text, to: direction.to, beam: 1 };
    parts.push(
      byLanguage(
        direction,
        text,
        await translateText(runner, settings, `translate ${direction.from} to rehearse`, request),
      ),
    );
  }
  return parts;
}

/** Makes up text for a model that came with none, by putting words of its vocabulary into some real `sentences`. */
export async function makeUpText(
  { store }: SystemRunner,
  { vocabulary, languages }: Model,
  sentences: readonly string[],
): Promise<string[]> {
  const tokenizer = await loadTokenizer(store, required(vocabulary, 'vocabulary'), languages);
  const words = Array.from({ length: tokenizer.size }, (_, id) => id)
    .filter((id) => /^▁\p{L}{2,}$/u.test(tokenizer.token(id)))
    .map((id) => tokenizer.decode([id]));
  const random = new Random(1);
  // The vocabulary lists frequent words first, and they are drawn more often.
  const draw = (word: string): string =>
    random.uniform() < KEPT_WORDS ? word : (words.at(Math.floor(words.length * random.uniform() ** 2)) ?? word);
  return Array.from({ length: MADE_UP_SENTENCES }, () =>
    sentences[random.below(sentences.length)].replace(/\p{L}+/gu, draw),
  );
}
