import type { ArtifactStore } from '@macaronic/artifacts';
import { LexiconUnit, Preview_Change } from '@macaronic/contracts';
import { spellSubword } from '@macaronic/formats';
import type { ReportData } from '@macaronic/report';
import { readLexicons } from './lexicon-rows.ts';
import type { Outcome } from './outcome.ts';

/** The report shows this many entries of each lexicon, in each direction. */
const SAMPLED_ENTRIES = 750;
const CHANGES = {
  [Preview_Change.UNSPECIFIED]: undefined,
  [Preview_Change.SWITCHED]: 'switched',
  [Preview_Change.MASKED]: 'masked',
} as const;

/** Gathers what the report shows beyond results.json. The lexicon is that of the first system that has one. */
export async function reportDataOf(store: ArtifactStore, outcomes: Outcome[]): Promise<ReportData> {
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
  { settings, lexicons: parts }: Outcome,
): Promise<ReportData['lexicon']> {
  const entries: ReportData['lexicon'] = [];
  for (const { lexicons, source: origin } of parts) {
    const spell = lexicons.unit === LexiconUnit.WORD ? String : spellSubword;
    for await (const { direction, rows } of readLexicons(store, lexicons, settings.languages)) {
      const from = direction.from + (parts.length > 1 ? `, ${origin}` : '');
      for (const [source, choices] of [...rows].slice(0, SAMPLED_ENTRIES)) {
        const translations = choices.map(({ target, probability }) => ({ target: spell(target), probability }));
        entries.push({ from, source: spell(source), translations });
      }
    }
  }
  return entries;
}
