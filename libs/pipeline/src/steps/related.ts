// Each related set goes through the main pair's own steps, as a pair of languages that shares the vocabulary.
import {
  AlignerService,
  badInput,
  forwardOf,
  MapperService,
  required,
  reverse,
  type Alignment,
  type Artifact,
  type Direction,
  type Material,
  type Shards,
} from '@macaronic/contracts';
import {
  isBorrowed,
  LEXICON_DEFAULTS,
  MAX_LEXICON_WORDS,
  pairedShare,
  relatedDirections,
  withShares,
  type RelatedSet,
  type Settings,
  type SystemRecipe,
} from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import { alignWords } from './alignment.ts';
import { countPairs, readCorpus, type Corpus } from './corpus.ts';
import { encodeCorpus, type EncodedCorpus } from './encode.ts';
import { makePairExamples, makeShards, selectInputs } from './switch.ts';
import type { Dataset } from './train.ts';

export interface RelatedCorpus {
  /** It has its share. */
  readonly set: RelatedSet;
  readonly corpus: Corpus;
  readonly amount: { readonly pairs: number; readonly sentences: number };
}

/** Reads and cleans each related set, leaving out the sentences that the `main` pair is scored on. */
export async function readRelated(runner: SystemRunner, recipe: SystemRecipe, main: Corpus): Promise<RelatedCorpus[]> {
  const sets = recipe.data.related ?? [];
  const scored = [main.valid, main.test].flatMap((pairs) => Object.values(pairs ?? {}));
  const read: Omit<RelatedCorpus, 'set'>[] = [];
  for (const set of sets) {
    const { languages, parallel, monolingual } = set;
    const data = { parallel, monolingual, encoding: recipe.data.encoding };
    const own = await readCorpus(runnerFor(runner, set), { ...recipe, languages, data, memory: false }, { scored });
    const pairs = countPairs(own.train);
    const sentences = languages.reduce((sum, language) => sum + own.monolingual[language].sentences - pairs, 0);
    const texts = languages.map((language) => {
      const text = own.monolingual[language].sentences > 0 ? own.monolingual[language] : main.monolingual[language];
      if (!text) throw badInput(`data.related has no text in "${language}". Give it some, or pairs.`);
      return [language, text] as const;
    });
    read.push({ corpus: { ...own, monolingual: Object.fromEntries(texts) }, amount: { pairs, sentences } });
  }
  const amounts = read.map(({ amount }) => amount);
  return withShares(sets, amounts, countPairs(main.train)).map((set, at) => ({ set, ...read[at] }));
}

/** Lists the directions that a model offers beside those of its main pair. */
export function servedDirections({ data }: Pick<Settings, 'data'>): Direction[] {
  const served = (data.related ?? []).filter(({ serve }) => serve).map(({ languages }) => forwardOf(languages));
  return served.flatMap((direction) => [direction, reverse(direction)]);
}

/** Related sets are prepared beside these results of the main pair's. */
interface MainPair {
  readonly encoded: EncodedCorpus;
  readonly alignment?: Alignment;
}

/**
 * Makes a dataset of each set's pairs, and one that denoises its monolingual text. Their shares are those of a whole
 * batch. Only a set that is served keeps its share to the end.
 */
export async function makeRelatedDatasets(
  runner: SystemRunner,
  settings: Settings,
  main: MainPair,
  related: readonly RelatedCorpus[],
): Promise<Dataset[]> {
  const datasets: Dataset[] = [];
  for (const one of related) datasets.push(...(await datasetsOf(runner, settings, main, one)));
  return datasets;
}

async function datasetsOf(
  shared: SystemRunner,
  mainSettings: Settings,
  main: MainPair,
  { set, corpus, amount }: RelatedCorpus,
): Promise<Dataset[]> {
  const runner = runnerFor(shared, set);
  const directions = relatedDirections(set, forwardOf(mainSettings.languages));
  const pair: [string, string] = [directions[0].from, directions[0].to];
  const settings = { ...mainSettings, languages: pair, alignment: {} };
  const { preparation } = main.encoded.vocabulary;
  const languages = pair.map((code) => preparation.findIndex(({ language }) => language === code));
  const vocabulary = { ...main.encoded.vocabulary, preparation: languages.map((id) => preparation[id]) };
  const encoded = await encodeCorpus(runner, settings, corpus, vocabulary, new Set(['pairs', 'monolingual']));
  const shardsOf = (material: Material, share: number): Promise<Shards> =>
    makeShards(runner, material, settings.finetune, share);

  const share = required(set.share, 'share');
  const paired = share * pairedShare(amount);
  const datasets: Dataset[] = [];
  if (encoded.train && paired > 0) {
    const pairs = { name: 'the training set', parts: [encoded.train] };
    const examples = isBorrowed(set, mainSettings)
      ? await shardsOf(
          await borrowingMaterial(shared, runner, { settings, encoded }, { ...main, settings: mainSettings }),
          paired,
        )
      : await makePairExamples(runner, settings, vocabulary, pairs, directions);
    datasets.push({ examples, share: paired, languages, fades: !set.serve });
  }
  if (paired < share) {
    const material = selectInputs(
      settings,
      { encoded, lexicons: [] },
      { objective: 'denoise', needs: [] },
      settings.finetune,
    );
    datasets.push({
      examples: await shardsOf(material, share - paired),
      share: share - paired,
      languages,
      fades: true,
    });
  }
  return datasets;
}

/** Matches a related language's words with the main source's, through their spelling and their translations. */
async function borrowingMaterial(
  mainRunner: SystemRunner,
  runner: SystemRunner,
  own: { settings: Settings; encoded: EncodedCorpus },
  main: MainPair & { settings: Settings },
): Promise<Material> {
  const { top } = LEXICON_DEFAULTS;
  const sideOf = async (
    by: SystemRunner,
    { settings, encoded, alignment }: typeof main,
  ): Promise<{ text: Shards; lexicon?: Artifact }> => {
    const { forward } = await by.run('extract the words to match', AlignerService.method.extractLexicon, {
      alignment,
      top,
    });
    return { text: required(encoded.monolingual, 'text')[settings.languages[0]], lexicon: forward };
  };
  const alignment = await alignWords(runner, own.settings, own.encoded.train);
  const lexicons = await runner.run('match the words', MapperService.method.matchRelated, {
    related: await sideOf(runner, { ...own, alignment }),
    source: await sideOf(mainRunner, main),
    maxWords: MAX_LEXICON_WORDS,
  });
  // The words that are switched in are spelled as the main source's, whatever the decoder writes.
  const { vocabulary } = own.encoded;
  const preparation = vocabulary.preparation.with(1, main.encoded.vocabulary.preparation[0]);
  const inputs = {
    encoded: { ...own.encoded, vocabulary: { ...vocabulary, preparation } },
    lexicons: [{ lexicons, weight: 1 }],
  };
  return selectInputs(
    own.settings,
    inputs,
    { objective: 'borrowed', needs: ['lexicons', 'pairs'] },
    own.settings.finetune,
  );
}

/** Names a set's languages in each of its steps and notes. */
function runnerFor(runner: SystemRunner, { languages }: RelatedSet): SystemRunner {
  const pair = languages.join(' and ');
  return {
    ...runner,
    note: (text) => runner.note(`For ${pair}: ${text}`),
    warn: (...texts) => runner.warn(...texts.map((text) => `For ${pair}: ${text}`)),
    run(id, job, request) {
      const { step, part } = typeof id === 'string' ? { step: id, part: undefined } : id;
      return runner.run({ step: `${step}, for ${pair}`, part }, job, request);
    },
  };
}
