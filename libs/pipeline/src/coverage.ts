import { SwitcherService } from '@macaronic/contracts';
import { buildLexicons, type LexiconPart } from './lexicon.ts';
import type { System } from './system.ts';
import { encodeMonolingual } from './encode.ts';

export interface MeasuredLexicon extends LexiconPart {
  /** By language: the share of the corpus's running words that it can switch. */
  readonly coverage: number[];
}

export async function measureLexicons(system: System): Promise<MeasuredLexicon[]> {
  const parts = await buildLexicons(system);
  const { each, together } = await system.run('measure the coverage', SwitcherService.method.measureCoverage, {
    vocabulary: system.vocabulary,
    texts: await encodeMonolingual(system),
    lexicons: parts.map(({ lexicons }) => lexicons),
  });
  const say = (subject: string, shares: number[]): void => {
    const percents = shares.map(
      (share, language) => `${Math.round(100 * share)}% of the ${system.settings.languages[language]} words`,
    );
    if (shares.length > 0) system.runner.note(`${subject} ${percents.join(' and ')}.`);
  };
  const measured = parts.map((part, index) => ({ ...part, coverage: each[index]?.shares ?? [] }));
  for (const { source, coverage } of measured) say(`The ${source} lexicon covers`, coverage);
  if (parts.length > 1) say('Together, the lexicons cover', together?.shares ?? []);
  return measured;
}
