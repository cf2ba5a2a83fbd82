import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  badInput,
  Precision,
  TokenizerService,
  type Corpus,
  type PairFilesSchema,
  type Vocabulary,
} from '@macaronic/contracts';
import { monolingualTexts } from './encode.ts';
import {
  CLEANING_DEFAULTS,
  withDefaults,
  listOf,
  MAIN_SYSTEM,
  preparationOf,
  type PairsRecipe,
  type SystemRecipe,
} from '@macaronic/recipe';
import type { Runner } from './runner.ts';
import type { System } from './system.ts';

const HELD_OUT_PAIRS = 1000;
const jobs = TokenizerService.method;

/** Reads and cleans a system's text, settles the defaults that follow from it, and learns a vocabulary if given none. */
export async function prepareSystem(
  runner: Runner,
  name: string,
  recipe: SystemRecipe,
  vocabulary?: Vocabulary,
): Promise<System> {
  const run: System['run'] = (label, job, request) =>
    runner.run(name === MAIN_SYSTEM ? label : `${name}: ${label}`, job, request);
  const { languages, data } = recipe;
  const [from, to] = languages;
  const [sourceMonolingual, targetMonolingual] = languages.map((language) =>
    [data.monolingual?.[language] ?? []].flat().map((path) => runner.file(path)),
  );
  const pairFiles = (pairs: PairsRecipe | undefined): MessageInitShape<typeof PairFilesSchema>[] =>
    listOf(pairs).map((files) =>
      typeof files === 'string'
        ? { files: { case: 'bilingual', value: runner.file(files) } }
        : { files: { case: 'aligned', value: { source: runner.file(files[from]), target: runner.file(files[to]) } } },
    );
  const corpus = await run('read and clean', jobs.prepareCorpus, {
    languages: { from, to },
    sourceMonolingual,
    targetMonolingual,
    parallel: pairFiles(data.parallel),
    valid: pairFiles(data.valid),
    test: pairFiles(data.test),
    rules: { ...CLEANING_DEFAULTS, ...recipe.cleaning },
    encoding: data.encoding ?? 'utf-8',
    heldOutPairs: HELD_OUT_PAIRS,
  });
  reportCleaning(runner, corpus);
  const pairs = corpus.train?.source?.sentences ?? 0;
  if (pairs === 0 && listOf(data.parallel).length > 0)
    throw badInput('No pair of data.parallel is left after cleaning.');

  const precision = runner.plan.automaticPrecision === Precision.BFLOAT16 ? 'bfloat16' : 'float32';
  const settings = withDefaults(recipe, { pairs, precision });
  vocabulary ??= await run('learn the vocabulary', jobs.learnVocabulary, {
    texts: monolingualTexts(corpus),
    size: settings.vocabulary.size,
    lowercase: settings.lowercase,
    preparation: preparationOf(settings),
  });
  return { name, settings, corpus, vocabulary, runner, run };
}

function reportCleaning(runner: Runner, { dropped, warnings }: Corpus): void {
  for (const { part, rule, sentences, words, examples } of dropped) {
    const example = examples.length > 0 ? `, such as ${JSON.stringify(examples[0].slice(0, 60))}` : '';
    runner.note(`Cleaning ${part}, ${rule}: dropped ${sentences} (${words} words)${example}.`);
  }
  runner.warn(...warnings);
}
