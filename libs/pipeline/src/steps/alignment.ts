import {
  AlignerService,
  badInput,
  forwardOf,
  required,
  sidesOf,
  type Alignment,
  type Artifact,
  type ByLanguage,
  type Lexicons,
  type Shards,
} from '@macaronic/contracts';
import type { Settings } from '@macaronic/recipe';
import type { SystemRunner } from '../runner.ts';

const COUNTERPARTS_A_PHRASE = 20;
const jobs = AlignerService.method;

/** Links the words of the training pairs. If the recipe brings links of its own, it checks and gives those. */
export async function alignWords(
  runner: SystemRunner,
  { languages, data, alignment: { links, text } }: Pick<Settings, 'languages' | 'data' | 'alignment'>,
  pairs: ByLanguage<Shards> | undefined,
): Promise<Alignment> {
  const forward = forwardOf(languages);
  if (links && text) {
    const source = runner.file(text[forward.from]);
    const target = runner.file(text[forward.to]);
    const { alignment } = await runner.run('check the links', jobs.importLinks, {
      text: { form: { case: 'files', value: { source, target, encoding: data.encoding } } },
      links: runner.file(links),
    });
    return required(alignment, 'alignment');
  }
  if (!pairs) throw badInput('Aligning words needs pairs of sentences. Add data.parallel.');
  const { alignment, warnings } = await runner.run('align the words', jobs.align, {
    text: { form: { case: 'encoded', value: sidesOf(pairs, forward) } },
  });
  runner.warn(...warnings);
  return required(alignment, 'alignment');
}

/** Gives each phrase of up to four words its most probable counterparts, from the recipe's table or from the links. */
export async function buildPhraseTable(
  runner: SystemRunner,
  { alignment: { phrases } }: Pick<Settings, 'alignment'>,
  alignment: Alignment | undefined,
): Promise<Lexicons> {
  const table = phrases ? runner.file(phrases) : await extractPhrases(runner, required(alignment, 'alignment'));
  return runner.run('index the phrases', jobs.indexPhrases, { table, top: COUNTERPARTS_A_PHRASE });
}

async function extractPhrases(
  runner: SystemRunner,
  alignment: Alignment,
): Promise<{ name: string; content?: Artifact }> {
  const { content } = await runner.run('extract phrases', jobs.extractPhrases, { alignment });
  return { name: 'The table of the aligned phrases', content };
}
