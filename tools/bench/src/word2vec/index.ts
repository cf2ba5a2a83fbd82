// From a text file to a vector file, beside gensim with the same settings. Both pairs of spaces go through our mapping.
import { writeFile } from 'node:fs/promises';
import { macaronic } from '../command.ts';
import { race, timed } from '../race.ts';
import { TEXT_TOOLS, Worker } from '../worker.ts';
import type { Benchmark, Workspace } from '../workspace.ts';

const LANGUAGES = ['en', 'de'];
const ROUNDS = 4;

export const word2vec: Benchmark = async function* (workspace) {
  for (const language of LANGUAGES) {
    const lines = await workspace.lines(`multi30k/mono.${language}.gz`);
    await workspace.write(`words.${language}`, lines.map(splitPunctuation));
  }
  using gensim = await Worker.python(TEXT_TOOLS, new URL('peer.py', import.meta.url), []);
  /** Rounds take the languages in turn. */
  const inTurn = (name: string, embed: (text: string, vectors: string) => Promise<number>) => {
    let round = 0;
    return (): Promise<number> => {
      const language = LANGUAGES[round++ % LANGUAGES.length];
      return embed(workspace.path(`words.${language}`), workspace.path(`${name}.${language}.vec`));
    };
  };
  const row = await race({
    work: 'word2vec, a language',
    rounds: ROUNDS,
    ours: inTurn('ours', (text, vectors) => timed(() => macaronic('embed', text, '--out', vectors))),
    peers: [{ name: 'gensim', time: inTurn('peer', (...paths) => gensim.time(JSON.stringify(paths))) }],
  });
  const ours = await precisionOf(workspace, 'ours');
  const peer = await precisionOf(workspace, 'peer');
  yield { ...row, ours: `${row.ours}, precision ${ours}`, peer: `${row.peer}, precision ${peer}` };
};

function splitPunctuation(line: string): string {
  return (line.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? []).join(' ');
}

async function precisionOf(workspace: Workspace, name: string): Promise<string> {
  const [source, target] = LANGUAGES.map((language) => workspace.path(`${name}.${language}.vec`));
  const lexicon = workspace.path('lexicon.tsv');
  const gold = workspace.path('dictionaries/muse.en-de.tsv.gz');
  await writeFile(lexicon, macaronic('lexicon', 'induce', source, target));
  return /[\d.]+%/.exec(macaronic('lexicon', 'evaluate', lexicon, '--gold', gold, '--target-vocabulary', target))![0];
}
