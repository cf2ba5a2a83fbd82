import {
  AlignerService,
  MacaronicError,
  MapperService,
  required,
  type Lexicons,
  type MappedSpaces,
} from '@macaronic/contracts';
import { LexiconServer } from '@macaronic/jobs';
import { alignWords } from './alignment.ts';
import { dictionaryOf, induceLexicons } from './lexicon-induced.ts';
import type { SourceSettings } from './recipe/lexicon.ts';
import type { System } from './system.ts';
import { encodeMonolingual } from './text.ts';

export { MAPPING_MODES, WEIGHTINGS } from './lexicon-induced.ts';

/** Beyond the pairs. With fewer in either language, a mapping is not worth trying. */
const MIN_MONOLINGUAL_SENTENCES = 1000;

/** What one source gives. A word is switched by one of the sources that know it, in proportion to their weights. */
export interface LexiconPart {
  readonly source: string;
  readonly weight: number;
  readonly lexicons: Lexicons;
  /** Of an induced lexicon, or of the failed mapping whose place an aligned one took. */
  readonly mapped?: MappedSpaces;
}

type Built = Pick<LexiconPart, 'lexicons' | 'mapped'> & { source?: string };
type Source = (system: System, settings: SourceSettings) => Promise<Built>;

const SOURCES: Record<SourceSettings['source'], Source> = {
  async auto(system, settings) {
    const { corpus, runner } = system;
    const pairs = corpus.train?.source?.sentences ?? 0;
    if (pairs === 0 && !system.settings.alignment.links)
      return { source: 'induced', ...(await SOURCES.induced(system, settings)) };

    // Where the pairs are most of the text, they cover it well, and give far better translations than a mapping.
    const counts = [corpus.sourceMonolingual, corpus.targetMonolingual].map((text) => (text?.sentences ?? 0) - pairs);
    const [least, needed] = [Math.min(...counts), Math.max(pairs, MIN_MONOLINGUAL_SENTENCES)];
    if (least < needed) {
      runner.note(
        `The lexicon is the aligned one, since the text is too thin to map: "${system.settings.languages[counts.indexOf(least)]}" ` +
          `has ${Math.max(0, least)} sentences beyond the pairs, and needs ${needed}.`,
      );
      return { source: 'aligned', ...(await SOURCES.aligned(system, settings)) };
    }
    const { lexicons, mapped } = await induceLexicons(system, settings);
    if (lexicons) return { source: 'induced', lexicons, mapped };
    runner.warn(`${mapped.health?.summary} The lexicon is the aligned one instead.`);
    return { source: 'aligned', mapped, ...(await SOURCES.aligned(system, settings)) };
  },

  async induced(system, settings) {
    const { lexicons, mapped } = await induceLexicons(system, settings);
    if (!lexicons) throw new MacaronicError('failed', `${mapped.health?.summary} Nothing was trained.`);
    return { lexicons, mapped };
  },

  async aligned(system, { top }) {
    const request = { alignment: await alignWords(system), top };
    return { lexicons: await system.run('extract the lexicon', AlignerService.method.extractLexicon, request) };
  },

  async dictionary(system, { file, top }) {
    const request = { dictionary: dictionaryOf(system, required(file, 'dictionary')), top };
    return { lexicons: await system.run(`read ${file}`, MapperService.method.importDictionary, request) };
  },

  async remote(system, { name = '', top, maxWords }) {
    // Asked here and not in a job, whose answer would be remembered.
    const version = await new LexiconServer(name).version();
    system.runner.note(`The lexicon server "${name}" has the version ${JSON.stringify(version)}.`);
    const [from, to] = system.settings.languages;
    const [sourceText, targetText] = await encodeMonolingual(system);
    const request = { name, version, languages: { from, to }, sourceText, targetText, maxWords, top };
    return { lexicons: await system.run(`ask ${name} for its lexicon`, MapperService.method.fetchLexicon, request) };
  },
};

export function buildLexicons(system: System): Promise<LexiconPart[]> {
  return Promise.all(
    [system.settings.lexicon].flat().map(async (settings) => {
      const { source, weight } = settings;
      return { source, weight, ...(await SOURCES[source](system, settings)) };
    }),
  );
}
