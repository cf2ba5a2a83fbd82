// CSP's lexicon comes from monolingual text alone: embed each language, map the spaces, and take the nearest tokens.
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  EmbedderService,
  ENGINE_KINDS,
  forwardOf,
  LexiconUnit,
  MapperService,
  sidesOf,
  type Artifact,
  type ByLanguage,
  type DictionarySchema,
  type Lexicons,
  type MappedSpaces,
  type Projection,
  type Shards,
} from '@macaronic/contracts';
import {
  MAPPING_MODES,
  toEmbedRequest,
  WEIGHTINGS,
  withLayout,
  type FileLayout,
  type LexiconSource,
  type Settings,
} from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';

const jobs = MapperService.method;

export type InductionSettings = Pick<Settings, 'languages' | 'data' | 'embeddings' | 'engine' | 'seed'>;

/** Gives the mapped spaces, and the lexicons that are read off them. A failed mapping gives no lexicons. */
export async function induceLexicons(
  runner: SystemRunner,
  settings: InductionSettings,
  source: LexiconSource,
  texts: ByLanguage<Shards>,
): Promise<{ lexicons?: Lexicons; mapped: MappedSpaces }> {
  const { vectors: files, maxWords, mapping, seeds, top, weighting } = source;
  const spaces = await Promise.all(
    settings.languages.map((language) =>
      files ? importVectors(runner, files[language], maxWords) : embed(runner, settings, language, texts[language]),
    ),
  );

  const engine = ENGINE_KINDS[settings.engine];
  const mapped = await runner.run(`map the ${files ? 'word vectors' : 'embeddings'}`, jobs.mapSpaces, {
    sourceVectors: spaces[0],
    targetVectors: spaces[1],
    mode: MAPPING_MODES[mapping],
    dictionary: mapping === 'seeded' && seeds ? dictionaryOf(runner, settings, seeds, source) : undefined,
    seed: settings.seed,
    engine,
  });
  const { sourceVectors, targetVectors, health } = mapped;
  if (!health?.healthy) return { mapped };
  runner.note(health.summary);

  const step = `induce the lexicon${files ? ' of words' : ''}`;
  const { source: sourceText, target: targetText } = sidesOf(texts, forwardOf(settings.languages));
  const lexicons =
    weighting === 'matched'
      ? await runner.run(step, jobs.matchLexicon, { sourceVectors, targetVectors, top, sourceText, targetText, engine })
      : await runner.run(step, jobs.induceLexicon, {
          sourceVectors,
          targetVectors,
          top,
          weighting: WEIGHTINGS[weighting],
          unit: files && LexiconUnit.WORD,
          engine,
        });
  return { lexicons, mapped };
}

/** Places frequent words of the first mapped spaces on a plane, for the report. */
export async function projectSpaces(
  runner: SystemRunner,
  lexicons: readonly { mapped?: MappedSpaces }[],
): Promise<Projection | undefined> {
  const { sourceVectors, targetVectors } = lexicons.find(({ mapped }) => mapped)?.mapped ?? {};
  return sourceVectors && runner.run('plot the mapped spaces', jobs.projectSpaces, { sourceVectors, targetVectors });
}

/** Gives the user's dictionary at `path` as a request holds it. */
export function dictionaryOf(
  runner: SystemRunner,
  { languages, data }: Pick<Settings, 'languages' | 'data'>,
  path: string,
  layout: FileLayout,
): MessageInitShape<typeof DictionarySchema> {
  const forward = forwardOf(languages);
  return { file: withLayout(runner.file(path), layout, forward), languages: forward, encoding: data.encoding };
}

async function embed(
  runner: SystemRunner,
  { embeddings, seed }: InductionSettings,
  language: string,
  text: Shards,
): Promise<Artifact | undefined> {
  const request = toEmbedRequest(embeddings, seed, { case: 'encoded', value: text });
  const { vectors } = await runner.run(`embed ${language}`, EmbedderService.method.embed, request);
  return vectors;
}

async function importVectors(runner: SystemRunner, path: string, maxWords: number): Promise<Artifact | undefined> {
  const file = runner.file(path);
  const { vectors, warnings } = await runner.run(`read ${file.name}`, jobs.importVectors, { file, maxWords });
  runner.warn(...warnings);
  return vectors;
}
