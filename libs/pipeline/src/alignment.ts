import { AlignerService, badInput, required, type Alignment, type Artifact, type Lexicons } from '@macaronic/contracts';
import type { System } from './system.ts';
import { encodePairs } from './encode.ts';

const COUNTERPARTS_A_PHRASE = 20;
const jobs = AlignerService.method;

/** The links that the recipe brings, over its own tokens; otherwise ours, over the words of the training pairs. */
export async function alignWords(system: System): Promise<Alignment> {
  const { settings, corpus, runner, run } = system;
  const { links, text } = settings.alignment;
  if (links && text) {
    const [source, target] = settings.languages.map((language) => runner.file(text[language]));
    const { alignment } = await run('check the links', jobs.importLinks, {
      text: { form: { case: 'files', value: { source, target, encoding: settings.data.encoding } } },
      links: runner.file(links),
    });
    return required(alignment, 'alignment');
  }
  if (!corpus.train) throw badInput('Aligning words needs pairs of sentences. Add data.parallel.');
  const { alignment, warnings } = await run('align the words', jobs.align, {
    text: { form: { case: 'encoded', value: await encodePairs(system, 'the training set', corpus.train) } },
  });
  runner.warn(...warnings);
  return required(alignment, 'alignment');
}

/** Each phrase of up to four words, joined by single spaces, with its most probable counterparts first. */
export async function phraseTable(system: System): Promise<Lexicons> {
  const { settings, runner, run } = system;
  const extract = async (): Promise<{ name: string; content?: Artifact }> => {
    const { content } = await run('extract phrases', jobs.extractPhrases, { alignment: await alignWords(system) });
    return { name: 'The table of the aligned phrases', content };
  };
  const table = settings.alignment.phrases ? runner.file(settings.alignment.phrases) : await extract();
  return await run('index the phrases', jobs.indexPhrases, { table, top: COUNTERPARTS_A_PHRASE });
}
