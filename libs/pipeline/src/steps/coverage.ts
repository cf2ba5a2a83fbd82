import { required, SwitcherService } from '@macaronic/contracts';
import type { Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';
import type { EncodedCorpus } from './encode.ts';
import type { BuiltLexicon } from './lexicons.ts';

export interface MeasuredLexicon extends BuiltLexicon {
  /** For each of the recipe's languages in turn, this is the share of the running words that it can switch. */
  readonly coverage: number[];
}

/** Measures how much of the text each lexicon can switch, and tells the user. */
export async function measureCoverage(
  runner: SystemRunner,
  { languages }: Pick<Settings, 'languages'>,
  { vocabulary, monolingual }: EncodedCorpus,
  built: BuiltLexicon[],
): Promise<MeasuredLexicon[]> {
  const { each, together } = await runner.run('measure the coverage', SwitcherService.method.measureCoverage, {
    vocabulary,
    texts: languages.map((language) => required(monolingual, 'text')[language]),
    lexicons: built.map(({ lexicons }) => lexicons),
  });
  const say = (subject: string, shares: number[]): void => {
    const percents = shares.map((share, id) => `${Math.round(100 * share)}% of the ${languages[id]} words`);
    if (shares.length > 0) runner.note(`${subject} ${percents.join(' and ')}.`);
  };
  const measured = built.map((lexicon, index) => ({ ...lexicon, coverage: each[index]?.shares ?? [] }));
  for (const { source, coverage } of measured) say(`The ${source} lexicon covers`, coverage);
  if (built.length > 1) say('Together, the lexicons cover', together?.shares ?? []);
  return measured;
}
