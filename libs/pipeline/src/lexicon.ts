import {
  EmbedderService,
  MacaronicError,
  MapperService,
  MappingMode,
  required,
  Weighting,
  type Artifact,
  type MappingHealth,
  type Shards,
} from '@macaronic/contracts';
import type { System } from './system.ts';
import { encode, monolingualTexts } from './text.ts';

export const MAPPING_MODES = {
  unsupervised: MappingMode.UNSUPERVISED,
  identical: MappingMode.IDENTICAL,
  seeded: MappingMode.SEEDED,
};
export const WEIGHTINGS = { cosine: Weighting.COSINE, softmax: Weighting.SOFTMAX };

export interface InducedLexicons {
  /** The monolingual text that they came from, by language. */
  readonly texts: Shards[];
  /** From each language to the other. */
  readonly lexicons: Artifact[];
  readonly health: MappingHealth;
}

/** Embeds each language, maps the two spaces, and reads the lexicons off. A failed mapping stops the run. */
export async function induceLexicons(system: System): Promise<InducedLexicons> {
  const { settings, runner, run } = system;
  const { languages, lexicon, seed } = settings;
  const { threads, ...word2vec } = settings.embeddings;
  const embedded = await Promise.all(
    monolingualTexts(system.corpus).map(async (text, index) => {
      const [shards] = await encode(system, languages[index], text);
      const { vectors } = await run(`embed ${languages[index]}`, EmbedderService.method.embed, {
        corpus: { case: 'encoded', value: shards },
        settings: { ...word2vec, seed },
        threads,
      });
      return { shards, vectors };
    }),
  );

  const mapped = await run('map the embeddings', MapperService.method.mapSpaces, {
    sourceVectors: embedded[0].vectors,
    targetVectors: embedded[1].vectors,
    mode: MAPPING_MODES[lexicon.mapping],
    dictionary: lexicon.mapping === 'seeded' && lexicon.seeds ? runner.file(lexicon.seeds) : undefined,
    seed,
  });
  const health = required(mapped.health, 'verdict');
  if (!health.healthy) throw new MacaronicError('failed', `${health.summary} Nothing was trained.`);
  runner.note(health.summary);

  const { forward, backward } = await run('induce the lexicon', MapperService.method.induceLexicon, {
    sourceVectors: mapped.sourceVectors,
    targetVectors: mapped.targetVectors,
    top: lexicon.top,
    weighting: WEIGHTINGS[lexicon.weighting],
  });
  const lexicons = [forward, backward].map((artifact) => required(artifact, 'lexicon'));
  return { texts: embedded.map(({ shards }) => shards), lexicons, health };
}
