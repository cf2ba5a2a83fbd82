import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, MacaronicError, MapperService, required, type Artifact } from '@macaronic/contracts';
import { lexiconToTsv, putVectors, readLexicon } from '@macaronic/formats';
import { readDictionary, readLines, readVectorFile } from '@macaronic/corpus';
import { countHits } from '@macaronic/mapper';
import { LEXICON_DEFAULTS, MAPPING_MODES, WEIGHTINGS } from '@macaronic/recipe';
import { Command, Option } from 'commander';
import { importFile, openFile } from '../files.ts';
import { withScratchHost } from '../local.ts';
import { positiveInteger } from '../options.ts';
import { display } from '../progress.ts';

interface InduceOptions {
  readonly mode?: keyof typeof MAPPING_MODES;
  readonly dictionary?: string;
  readonly top: number;
  readonly weighting: keyof typeof WEIGHTINGS;
  readonly maxWords: number;
  readonly seed: number;
}

const induceCommand = new Command('induce')
  .description("map two languages' word vectors into one space, and print each source word's translations as TSV")
  .argument('<source>', 'vectors, most frequent first: word2vec text or binary, fastText .vec, or GloVe')
  .argument('<target>', 'the same for the target language')
  .addOption(
    new Option(
      '--mode <mode>',
      `what to start from (default: ${LEXICON_DEFAULTS.mapping}; with a dictionary, seeded)`,
    ).choices(Object.keys(MAPPING_MODES)),
  )
  .option('--dictionary <file>', 'the pairs of words that the seeded mode starts from')
  .option('--top <k>', 'translations a word', positiveInteger, LEXICON_DEFAULTS.top)
  .addOption(
    new Option('--weighting <name>', 'how similarities become probabilities')
      .choices(Object.keys(WEIGHTINGS))
      .default(LEXICON_DEFAULTS.weighting),
  )
  .option('--max-words <n>', 'read no more of each file', positiveInteger, 200_000)
  .option('--seed <n>', 'the random seed', positiveInteger, 1)
  .addHelpText('after', '\nExample:\n  macaronic lexicon induce en.vec de.vec --mode unsupervised > en-de.tsv')
  .action(async (source: string, target: string, options: InduceOptions) => {
    const { dictionary, top, seed, mode = dictionary ? 'seeded' : LEXICON_DEFAULTS.mapping } = options;
    if (mode === 'seeded' && !dictionary) throw badInput('The seeded mode needs --dictionary FILE.');
    if (mode !== 'seeded' && dictionary) throw badInput(`The ${mode} mode uses no --dictionary. Use --mode seeded.`);
    await withScratchHost(async ({ store, run }) => {
      const { health, sourceVectors, targetVectors } = await run('map', MapperService.method.mapSpaces, {
        dictionary: dictionary ? { file: await importFile(store, dictionary) } : undefined,
        sourceVectors: await importVectors(store, source, options.maxWords),
        targetVectors: await importVectors(store, target, options.maxWords),
        mode: MAPPING_MODES[mode],
        seed,
      });
      const { healthy, summary } = required(health, 'health');
      if (!healthy) throw new MacaronicError('failed', summary);
      display.say(summary);
      const request = { sourceVectors, targetVectors, top, weighting: WEIGHTINGS[options.weighting] };
      const { forward } = await run('lexicon', MapperService.method.induceLexicon, request);
      process.stdout.write(lexiconToTsv(await readLexicon(store, required(forward, 'lexicon')), 'word'));
    });
  });

async function importVectors(store: ArtifactStore, path: string, maxWords: number): Promise<Artifact> {
  const vectors = await readVectorFile(openFile(path), path, maxWords);
  vectors.warnings.forEach(display.warn);
  return putVectors(store, vectors);
}

const evaluateCommand = new Command('evaluate')
  .description("measure a lexicon's precision at 1 on its 1,000 most frequent words that a dictionary can judge")
  .argument('<lexicon>', 'source, target and probability, with the most frequent sources first')
  .requiredOption('--gold <dictionary>', 'the right translations')
  .option('--target-vocabulary <file>', 'a text file with a target word at the start of each line, such as its .vec')
  .addHelpText('after', '\nExample:\n  macaronic lexicon evaluate en-de.tsv --gold gold.tsv --target-vocabulary de.vec')
  .action(async (path: string, { gold, targetVocabulary }: { gold: string; targetVocabulary?: string }) => {
    const lexicon = await readDictionary(openFile(path), path);
    const answers = await readDictionary(openFile(gold), gold);
    const vocabulary = targetVocabulary ? await firstWords(targetVocabulary) : lexicon.map(({ target }) => target);
    const { hits, words } = countHits(lexicon, answers, vocabulary);
    if (words === 0) {
      throw badInput(
        `No word of ${path} has a translation in ${gold} that is also in the target vocabulary. ` +
          'Check that both files have the same language first.',
      );
    }
    if (!targetVocabulary) {
      display.warn(
        "The target vocabulary is taken to be the lexicon's own translations. A word whose right translation the " +
          'lexicon never gives is then skipped, not missed, so the figure may be high. Use --target-vocabulary.',
      );
    }
    console.log(`Precision at 1: ${((100 * hits) / words).toFixed(1)}% (${hits} of ${words} words)`);
  });

async function firstWords(path: string): Promise<string[]> {
  const words: string[] = [];
  // A copy, since a substring would keep the whole line of a vector file in memory.
  for await (const line of readLines(openFile(path), path))
    words.push(structuredClone(/[^ \t]+/.exec(line)?.[0] ?? ''));
  return words;
}

export const lexiconCommand: Command = new Command('lexicon')
  .description('induce a lexicon from word vectors, or evaluate one')
  .addHelpText('after', '\nExample:\n  macaronic lexicon induce en.vec de.vec > en-de.tsv')
  .addCommand(induceCommand)
  .addCommand(evaluateCommand);
