// From raw text to a translator of a given quality, beside other toolkits. Both sides' times are processor time.
import { execFileSync } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { fastestPrecision } from '@macaronic/runtime';
import { providePython } from '@macaronic/testing/python-peers';
import { loadApi, macaronic, runRecipe } from '../command.ts';
import { processorSeconds } from '../processes.ts';
import { KEEP_MEMORY } from '../worker.ts';
import type { Benchmark, Workspace } from '../workspace.ts';

const FEW_LINES = 10;
const PACKAGES = {
  Eole: ['eole==0.6.4', 'aiohttp'],
  JoeyNMT: ['joeynmt==2.3.0', 'sentencepiece==0.2.1'],
  Serval: ['sil-machine[thot]==1.9.3'],
};

interface Contest {
  readonly corpus: string;
  readonly languages: readonly [source: string, target: string];
  /** The stem of the pairs' files. */
  readonly pairs: string;
  /** Our recipe's keys, beside its data. */
  readonly ours: object;
  readonly peer: keyof typeof PACKAGES;
  /** The peer's settings, as peers.py names them. */
  readonly theirs?: object;
}

interface Outcome {
  readonly seconds: number;
  readonly translations: string[];
}

type Standing = Readonly<Record<'seconds' | 'bleu' | 'chrf', number>>;

const SORBIAN = { corpus: 'sorbian-german', languages: ['hsb', 'de'] } as const;
const MANY_PAIRS = { ...SORBIAN, pairs: 'train', ours: forSteps(450) };
const PEER_SETTINGS = { width: 128, encoderLayers: 2, decoderLayers: 1, rate: 0.003, batchTokens: 2048 };

function forSteps(steps: number, dropout = 0): object {
  const finetune = { steps, dropout, validateEvery: steps };
  return { directions: 'forward', model: 'light', terms: 0, pretrain: { objective: 'none' }, finetune };
}

/** docs/performance.md says how these settings were chosen. */
const CONTESTS = {
  eole: { ...MANY_PAIRS, peer: 'Eole', theirs: { ...PEER_SETTINGS, subwords: 8000, positions: 'Rotary', steps: 3300 } },
  joeynmt: { ...MANY_PAIRS, peer: 'JoeyNMT', theirs: { ...PEER_SETTINGS, subwords: 4000, steps: 1200 } },
  sorbian: { ...SORBIAN, pairs: 'train-2000', ours: forSteps(150), peer: 'Serval' },
  irish: {
    corpus: 'irish-english',
    languages: ['en', 'ga'],
    pairs: 'train',
    ours: forSteps(1200, 0.15),
    peer: 'Serval',
  },
} satisfies Record<string, Contest>;

export function timeToQuality(name: keyof typeof CONTESTS): Benchmark {
  return async function* (workspace) {
    const { score } = await loadApi();
    const contest: Contest = CONTESTS[name];
    const references = await workspace.lines(`${contest.corpus}/val.${contest.languages[1]}.gz`);
    const scored = ({ seconds, translations }: Outcome): Standing => {
      const { bleu, chrf } = score(translations, references);
      return { seconds, bleu: bleu.score, chrf: chrf.score };
    };
    const ours = scored(await runOurs(workspace, name, contest));
    const theirs = scored(await runPeer(workspace, `${name}-peer`, contest));
    yield {
      work: `${contest.corpus}/${contest.pairs}`,
      ours: show(ours),
      peer: `${contest.peer}: ${show(theirs)}`,
      ratio: ours.chrf < theirs.chrf ? 'Not reached' : `${(theirs.seconds / ours.seconds).toFixed(2)}×`,
    };
  };
}

function show({ seconds, bleu, chrf }: Standing): string {
  return `${bleu.toFixed(1)} BLEU and ${chrf.toFixed(1)} chrF in ${seconds.toFixed(0)} s`;
}

/** A run always scores a validation set, which is kept short here, since a peer's time ends with its training. */
async function runOurs(
  workspace: Workspace,
  name: string,
  { corpus, languages, pairs, ours }: Contest,
): Promise<Outcome> {
  const data: Record<string, Record<string, string>> = { parallel: {}, valid: {} };
  for (const language of languages) {
    const lines = await workspace.lines(`${corpus}/val.${language}.gz`);
    data.valid[language] = await workspace.write(`few.${language}`, lines.slice(0, FEW_LINES));
    data.parallel[language] = `${corpus}/${pairs}.${language}.gz`;
  }
  const recipe = await workspace.write(`${name}.yaml`, [JSON.stringify({ languages, data, ...ours })]);
  const before = processorSeconds(process.pid);
  runRecipe(recipe, workspace.path(name), { MACARONIC_HOME: workspace.path(`${name}-store`) });
  const seconds = processorSeconds(process.pid) - before;
  const given = await workspace.write('given.txt', await workspace.lines(`${corpus}/val.${languages[0]}.gz`));
  const printed = macaronic('translate', workspace.path(`${name}/model`), given);
  return { seconds, translations: printed.split('\n').slice(0, -1) };
}

async function runPeer(workspace: Workspace, folder: string, contest: Contest): Promise<Outcome> {
  const { corpus, pairs, peer, theirs } = contest;
  const [source, target] = contest.languages;
  const inputs = {
    'train.source': `${pairs}.${source}`,
    'train.target': `${pairs}.${target}`,
    'given.source': `val.${source}`,
  };
  await mkdir(workspace.path(folder));
  for (const [input, stem] of Object.entries(inputs))
    await workspace.write(`${folder}/${input}`, await workspace.lines(`${corpus}/${stem}.gz`));
  const script = fileURLToPath(new URL('peers.py', import.meta.url));
  const settings = JSON.stringify({ ...theirs, precision: fastestPrecision() });
  const printed = execFileSync(await providePython(PACKAGES[peer]), [script, peer, settings], {
    cwd: workspace.path(folder),
    encoding: 'utf8',
    env: { ...process.env, ...KEEP_MEMORY },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return {
    seconds: Number(printed.trim().split('\n').at(-1)),
    translations: await workspace.lines(`${folder}/given.target`),
  };
}
