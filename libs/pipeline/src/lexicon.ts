import { SOURCES, type BuiltLexicons } from './lexicon-sources.ts';
import { phasesIn, mixOf } from '@macaronic/recipe';
import type { System } from './system.ts';

/** What one source gives. A word is switched by one of the sources that know it, in proportion to their weights. */
export interface LexiconPart extends BuiltLexicons {
  readonly source: string;
  readonly weight: number;
}

export async function buildLexicons(system: System): Promise<LexiconPart[]> {
  const parts = await Promise.all(
    [system.settings.lexicon].flat().map(async (settings) => {
      const { source, weight } = settings;
      return [await SOURCES[source].build(system, settings)].flat().map((built) => ({ source, weight, ...built }));
    }),
  );
  return parts.flat();
}

export function usesLexicons({ settings }: System): boolean {
  return phasesIn(settings).some(({ objective }) => mixOf(objective).some(({ needs }) => needs.includes('lexicons')));
}
