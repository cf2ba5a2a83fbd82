import {
  EmbedderService,
  MacaronicError,
  MapperService,
  MappingMode,
  required,
  Weighting,
  type Lexicons,
  type MappedSpaces,
} from '@macaronic/contracts';
import type { System } from './system.ts';
import { encodeMonolingual } from './text.ts';

export const MAPPING_MODES = {
  unsupervised: MappingMode.UNSUPERVISED,
  identical: MappingMode.IDENTICAL,
  seeded: MappingMode.SEEDED,
};
export const WEIGHTINGS = { cosine: Weighting.COSINE, softmax: Weighting.SOFTMAX };

/** What one source gives. A word is switched by one of the sources that know it, in proportion to their weights. */
export interface LexiconPart {
  readonly source: string;
  readonly weight: number;
  readonly lexicons: Lexicons;
  /** Of an induced lexicon. */
  readonly mapped?: MappedSpaces;
}

export async function buildLexicons(system: System): Promise<LexiconPart[]> {
  return [{ source: 'induced', weight: 1, ...(await induceLexicons(system)) }];
}

/** Embeds each language, maps the two spaces, and reads the lexicons off. A failed mapping stops the run. */
async function induceLexicons(system: System): Promise<Pick<LexiconPart, 'lexicons' | 'mapped'>> {
  const { settings, runner, run } = system;
  const { languages, lexicon, seed } = settings;
  const { threads, ...word2vec } = settings.embeddings;
  const embedded = await Promise.all(
    (await encodeMonolingual(system)).map(async (shards, index) => {
      const { vectors } = await run(`embed ${languages[index]}`, EmbedderService.method.embed, {
        corpus: { case: 'encoded', value: shards },
        settings: { ...word2vec, seed },
        threads,
      });
      return { vectors };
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

  const lexicons = await run('induce the lexicon', MapperService.method.induceLexicon, {
    sourceVectors: mapped.sourceVectors,
    targetVectors: mapped.targetVectors,
    top: lexicon.top,
    weighting: WEIGHTINGS[lexicon.weighting],
  });
  return { lexicons, mapped };
}
