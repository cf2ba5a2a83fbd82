import type { ArtifactStore } from '@macaronic/artifacts';
import { LexiconUnit, Preview_Change, required } from '@macaronic/contracts';
import { readLexicon, spellSubword } from '@macaronic/formats';
import type { Exhibits } from '@macaronic/report';
import type { Outcome } from './outcome.ts';

/** Of each lexicon, in each direction. */
const SAMPLED_ENTRIES = 750;
const CHANGES = {
  [Preview_Change.UNSPECIFIED]: undefined,
  [Preview_Change.SWITCHED]: 'switched',
  [Preview_Change.MASKED]: 'masked',
} as const;

/** The lexicon is that of the first system that has one. */
export async function exhibitsOf(store: ArtifactStore, outcomes: Outcome[]): Promise<Exhibits> {
  const lexical = outcomes.find(({ lexicons }) => lexicons.length > 0);
  const previews = new Map(outcomes.flatMap((outcome) => [...outcome.previews]));
  return {
    lexicon: lexical ? await sampleLexicons(store, lexical) : [],
    projection: lexical?.projection,
    examples: [...previews].flatMap(([objective, { examples }]) =>
      examples.map(({ original, input, target }) => ({
        objective,
        original,
        input: input.map(({ text, change }) => ({ text, change: CHANGES[change] })),
        target,
      })),
    ),
  };
}

async function sampleLexicons(
  store: ArtifactStore,
  { system, lexicons: parts }: Outcome,
): Promise<Exhibits['lexicon']> {
  const entries: Exhibits['lexicon'] = [];
  for (const { lexicons, source: origin } of parts) {
    const spell = lexicons.unit === LexiconUnit.WORD ? String : spellSubword;
    for (const [side, artifact] of [lexicons.forward, lexicons.backward].entries()) {
      const from = system.settings.languages[side] + (parts.length > 1 ? `, ${origin}` : '');
      const rows = [...(await readLexicon(store, required(artifact, 'lexicon')))].slice(0, SAMPLED_ENTRIES);
      for (const [source, choices] of rows) {
        const translations = choices.map(({ target, probability }) => ({ target: spell(target), probability }));
        entries.push({ from, source: spell(source), translations });
      }
    }
  }
  return entries;
}
