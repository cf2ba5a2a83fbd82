// A host that computes nothing. It notes each job that it is asked for, and makes up a result.
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create, toJsonString } from '@bufbuild/protobuf';
import { FolderStore } from '@macaronic/artifacts';
import { labelOf, RunPlanSchema } from '@macaronic/contracts';
import { filesOf, parseRecipe } from '@macaronic/recipe';
import { onTestFinished } from 'vitest';
import { pretendResult } from './dry-run/pretend.ts';
import { buildSystems } from './pipeline.ts';
import { Runner } from './runner.ts';

export const WITH_PAIRS = 'languages: [en, de]\ndata: { monolingual: { en: m.en, de: m.de }, parallel: p.tsv }\n';
export const WITHOUT_PAIRS = 'languages: [en, de]\ndata: { monolingual: { en: m.en, de: m.de } }\n';

const digestOf = (text) => createHash('sha256').update(text).digest('hex');

/** Gives a made-up corpus the parts that the request's files would, with these numbers of sentences. */
function fillCorpus(corpus, request, { monolingual = 50_000, pairs = 2000 }) {
  const trainPairs = request.parallel.length > 0 ? pairs : 0;
  const sizes = { train: trainPairs, valid: trainPairs / 10, test: request.test.length * 100 };
  for (const [part, sentences] of Object.entries(sizes)) {
    corpus[part].source.sentences = sentences;
    corpus[part].target.sentences = sentences;
    if (sentences === 0) corpus[part] = undefined;
  }
  corpus.sourceMonolingual.sentences = monolingual + trainPairs;
  corpus.targetMonolingual.sentences = monolingual + trainPairs;
}

export function planOf(yaml) {
  const recipe = parseRecipe(yaml, 'The recipe');
  const files = [...filesOf(recipe).keys()].map((name) => ({ name, content: { digest: digestOf(name) } }));
  return create(RunPlanSchema, { recipe: JSON.stringify(recipe), files });
}

/** `amend` holds functions, by the name of a job, that change its made-up result or throw. */
export function recordingHost({ amend = {}, ...sizes } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'macaronic-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const jobs = [];
  const run = async (job, init) => {
    const request = create(job.input, init);
    const key = digestOf(job.name + toJsonString(job.input, request));
    const result = pretendResult(job, request, key);
    if (job.name === 'PrepareCorpus') fillCorpus(result, request, sizes);
    jobs.push({ key, name: job.name, request, result });
    amend[job.name]?.(result, request);
    return { key, result, remembered: false, seconds: 1 };
  };
  return { jobs, options: { host: { run }, store: new FolderStore(folder) } };
}

/** Runs a recipe on a recording host. `job` finds the one job with a label. */
export async function record(yaml, hostOptions) {
  const { jobs, options } = recordingHost(hostOptions);
  const notes = [];
  const onEvent = ({ event }) => event.case === 'note' && notes.push(event.value);
  const runner = new Runner(planOf(yaml), { ...options, onEvent });
  const outcomes = [];
  await buildSystems(runner, outcomes);
  for (const job of jobs) {
    job.id = runner.finished.get(job.key).id;
    job.label = labelOf(job.id);
  }
  const job = (label) => {
    const found = jobs.filter((other) => other.label === label);
    if (new Set(found.map(({ key }) => key)).size !== 1) throw new Error(`${found.length} jobs are "${label}".`);
    return found[0];
  };
  const named = (name) => jobs.filter((other) => other.name === name);
  return { jobs, job, named, outcomes, notes, warnings: runner.warnings };
}
