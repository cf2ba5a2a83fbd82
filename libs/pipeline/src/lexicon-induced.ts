import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  EmbedderService,
  LexiconUnit,
  MapperService,
  type Artifact,
  type DictionarySchema,
  type Lexicons,
  type MappedSpaces,
} from '@macaronic/contracts';
import { type SourceSettings, MAPPING_MODES, WEIGHTINGS } from '@macaronic/recipe';
import type { System } from './system.ts';
import { encodeMonolingual } from './encode.ts';

const jobs = MapperService.method;

/** Maps the two languages' vectors, and reads the lexicons off. A failed mapping gives none. */
export async function induceLexicons(
  system: System,
  settings: SourceSettings,
): Promise<{ lexicons?: Lexicons; mapped: MappedSpaces }> {
  const { vectors, mapping, seeds, top, weighting } = settings;
  const [sourceVectors, targetVectors] = await (vectors
    ? importVectors(system, vectors, settings.maxWords)
    : embed(system));
  const mapped = await system.run(`map the ${vectors ? 'word vectors' : 'embeddings'}`, jobs.mapSpaces, {
    sourceVectors,
    targetVectors,
    mode: MAPPING_MODES[mapping],
    dictionary: mapping === 'seeded' && seeds ? dictionaryOf(system, seeds) : undefined,
    seed: system.settings.seed,
  });
  // A dry run has no verdict, and plans for success.
  if (mapped.health?.summary && !mapped.health.healthy) return { mapped };
  if (mapped.health?.summary) system.runner.note(mapped.health.summary);

  const request = { sourceVectors: mapped.sourceVectors, targetVectors: mapped.targetVectors, top };
  const label = `induce the lexicon${vectors ? ' of words' : ''}`;
  if (weighting === 'matched') {
    const [sourceText, targetText] = await encodeMonolingual(system);
    return { lexicons: await system.run(label, jobs.matchLexicon, { ...request, sourceText, targetText }), mapped };
  }
  const how = { weighting: WEIGHTINGS[weighting], unit: vectors && LexiconUnit.WORD };
  return { lexicons: await system.run(label, jobs.induceLexicon, { ...request, ...how }), mapped };
}

export function dictionaryOf({ settings, runner }: System, path: string): MessageInitShape<typeof DictionarySchema> {
  const [from, to] = settings.languages;
  return { file: runner.file(path), languages: { from, to }, encoding: settings.data.encoding };
}

async function embed(system: System): Promise<(Artifact | undefined)[]> {
  const {
    languages,
    seed,
    embeddings: { threads, ...word2vec },
  } = system.settings;
  return Promise.all(
    (await encodeMonolingual(system)).map(async (shards, index) => {
      const { vectors } = await system.run(`embed ${languages[index]}`, EmbedderService.method.embed, {
        corpus: { case: 'encoded', value: shards },
        settings: { ...word2vec, seed },
        threads,
      });
      return vectors;
    }),
  );
}

function importVectors(
  { settings, runner, run }: System,
  paths: Record<string, string>,
  maxWords: number,
): Promise<(Artifact | undefined)[]> {
  return Promise.all(
    settings.languages.map(async (language) => {
      const file = runner.file(paths[language]);
      const { vectors, warnings } = await run(`read ${file.name}`, jobs.importVectors, { file, maxWords });
      runner.warn(...warnings);
      return vectors;
    }),
  );
}
