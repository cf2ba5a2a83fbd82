import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, required, type Material } from '@macaronic/contracts';
import type { Example, Lexicon } from '@macaronic/formats';
import { OBJECTIVES, type Objective, type Switching } from '@macaronic/objectives';
import { Random } from '@macaronic/random';
import { loadTokenizer } from '@macaronic/subword';
import { exampleLength } from '@macaronic/transformer';
import { openText, type EncodedText } from './encoded-text.ts';
import { lexiconFrom, loadMatcher } from './matchers.ts';
import { createSwitching } from './switching.ts';

export interface Made {
  readonly examples: { readonly sentence: Int32Array; readonly language: number; readonly example: Example }[];
  tooLong: number;
}

/** Sentences or pairs, with one language first. */
interface Supply {
  readonly language: number;
  /** Of the examples. */
  readonly share: number;
  readonly sides: EncodedText[];
  make(sides: Int32Array[], switching: Switching): Example;
}

/** The examples of shard `index`: about `tokens` tokens, or with 0 every sentence and pair once. */
export async function makeExamples(
  store: ArtifactStore,
  material: Material,
  index: number,
  tokens: number,
): Promise<Made> {
  const objective = OBJECTIVES.get(material.objective);
  if (!objective)
    throw badInput(`There is no objective "${material.objective}". They are: ${[...OBJECTIVES.keys()].join(', ')}.`);
  const supplies = await suppliesOf(store, material, objective);
  const switchings = await Promise.all([0, 1].map((language) => switchingOf(store, material, index, language)));
  const meanLength = supplies.reduce((sum, { share, sides }) => sum + share * sides[0].meanLength, 0);
  const made: Made = { examples: [], tooLong: 0 };
  for (const supply of supplies) {
    const { language, share, sides } = supply;
    const count = tokens === 0 ? sides[0].rows : Math.ceil((share * tokens) / meanLength);
    const columns = await Promise.all(sides.map((side) => side.read(index * count, count)));
    columns[0].forEach((sentence, row) => {
      const sentences = columns.map((column) => column[row]);
      if (sentences.some(({ length }) => length === 0)) return;
      const fits = sentences.every(({ length }) => length < material.maxTokens);
      const example = fits ? supply.make(sentences, switchings[language]) : undefined;
      if (example && exampleLength(example) <= material.maxTokens) made.examples.push({ sentence, language, example });
      else made.tooLong++;
    });
  }
  return made;
}

async function suppliesOf(store: ArtifactStore, material: Material, objective: Objective): Promise<Supply[]> {
  const { fromSentence, fromPair, pairShare = fromPair ? 1 : 0, forwardOnly } = objective;
  const vocabulary = required(material.vocabulary, 'vocabulary');
  const supplies: Supply[] = [];
  for (const language of forwardOnly ? [0] : [0, 1]) {
    const half = forwardOnly ? 1 : 0.5;
    if (fromSentence) {
      const sides = [await openText(store, material.texts[language], vocabulary)];
      const make: Supply['make'] = ([sentence], switching) => fromSentence(sentence, switching);
      supplies.push({ language, share: half * (1 - pairShare), sides, make });
    }
    if (fromPair) {
      const { source, target } = required(material.pairs, 'pairs');
      const order = language === 0 ? [source, target] : [target, source];
      const sides = await Promise.all(order.map((side) => openText(store, side, vocabulary)));
      const make: Supply['make'] = ([sentence, translation], switching) => fromPair(sentence, translation, switching);
      supplies.push({ language, share: half * pairShare, sides, make });
    }
  }
  return supplies;
}

async function switchingOf(
  store: ArtifactStore,
  material: Material,
  index: number,
  language: number,
): Promise<Switching> {
  const tokenizer = await loadTokenizer(store, required(material.vocabulary, 'vocabulary'));
  const lexicons = await Promise.all(
    material.lexicons.map(async ({ lexicons, weight }) => ({
      matcher: await loadMatcher(store, required(lexicons, 'lexicons'), language, tokenizer),
      weight,
    })),
  );
  const phraseTable: Lexicon = material.phrases
    ? await lexiconFrom(store, material.phrases, language)
    : new Map<string, never>();
  return createSwitching(language, { lexicons, phraseTable }, tokenizer, new Random(material.seed, index, language));
}
