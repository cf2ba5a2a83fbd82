// Where a lexicon can come from. The recipe's schema and checks follow from this table.
import {
  AlignerService,
  MacaronicError,
  MapperService,
  required,
  type Lexicons,
  type MappedSpaces,
} from '@macaronic/contracts';
import { LexiconServer } from '@macaronic/rpc';
import { alignWords } from './alignment.ts';
import { encodeMonolingual } from './encode.ts';
import { dictionaryOf, induceLexicons } from './lexicon-induced.ts';
import type { SourceSettings } from '@macaronic/recipe';
import type { System } from './system.ts';

/** Beyond the pairs. With fewer in either language, a mapping is not worth trying. */
const MIN_MONOLINGUAL_SENTENCES = 1000;

export interface BuiltLexicons {
  readonly lexicons: Lexicons;
  /** Of an induced lexicon, or of the failed mapping whose place an aligned one took. */
  readonly mapped?: MappedSpaces;
  /** The source that it came from, which `auto` chooses. */
  readonly source?: string;
}

interface Source {
  build(system: System, settings: SourceSettings): Promise<BuiltLexicons | BuiltLexicons[]>;
}

export const SOURCES: Readonly<Record<string, Source>> = {
  auto: { build: buildWhatTheTextAllows },

  induced: {
    build: buildInduced,
  },

  aligned: {
    build: buildAligned,
  },

  dictionary: {
    async build(system, { file, top }) {
      const request = { dictionary: dictionaryOf(system, required(file, 'dictionary')), top };
      return { lexicons: await system.run(`read ${file}`, MapperService.method.importDictionary, request) };
    },
  },

  remote: {
    async build(system, { name = '', top, maxWords }) {
      // Asked here and not in a job, whose answer would be remembered.
      const version = await new LexiconServer(name).version();
      system.runner.note(`The lexicon server "${name}" has the version ${JSON.stringify(version)}.`);
      const [from, to] = system.settings.languages;
      const [sourceText, targetText] = await encodeMonolingual(system);
      const request = { name, version, languages: { from, to }, sourceText, targetText, maxWords, top };
      return { lexicons: await system.run(`ask ${name} for its lexicon`, MapperService.method.fetchLexicon, request) };
    },
  },
};

async function buildInduced(system: System, settings: SourceSettings): Promise<BuiltLexicons> {
  const { lexicons, mapped } = await induceLexicons(system, settings);
  if (!lexicons) throw new MacaronicError('failed', `${mapped.health?.summary} Nothing was trained.`);
  return { source: 'induced', lexicons, mapped };
}

async function buildAligned(system: System, { top }: SourceSettings): Promise<BuiltLexicons> {
  const request = { alignment: await alignWords(system), top };
  const lexicons = await system.run('extract the lexicon', AlignerService.method.extractLexicon, request);
  return { source: 'aligned', lexicons };
}

async function buildWhatTheTextAllows(system: System, settings: SourceSettings): Promise<BuiltLexicons[]> {
  const { corpus, runner } = system;
  const pairs = corpus.train?.source?.sentences ?? 0;
  if (pairs === 0 && !system.settings.alignment.links) return [await buildInduced(system, settings)];

  // Where the pairs are most of the text, they cover it well, and give far better translations than a mapping.
  const counts = [corpus.sourceMonolingual, corpus.targetMonolingual].map((text) => (text?.sentences ?? 0) - pairs);
  const [least, needed] = [Math.min(...counts), Math.max(pairs, MIN_MONOLINGUAL_SENTENCES)];
  if (least < needed) {
    runner.note(
      `The lexicon is the aligned one, since the text is too thin to map: "${system.settings.languages[counts.indexOf(least)]}" ` +
        `has ${Math.max(0, least)} sentences beyond the pairs, and needs ${needed}.`,
    );
    return [await buildAligned(system, settings)];
  }
  const { lexicons, mapped } = await induceLexicons(system, settings);
  // Even a few pairs translate the common words better, and the mapping reaches the words that they lack.
  if (lexicons) return [{ source: 'induced', lexicons, mapped }, await buildAligned(system, settings)];
  runner.warn(`${mapped.health?.summary} The lexicon is the aligned one instead.`);
  return [{ mapped, ...(await buildAligned(system, settings)) }];
}
