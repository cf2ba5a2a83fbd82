import { verify, type ArtifactStore } from '@macaronic/artifacts';
import { LexiconUnit, required, type Artifact, type Model, type Text } from '@macaronic/contracts';
import { encodeModelConfig, lexiconToTsv, MODEL_FILES, readText } from '@macaronic/formats';
import { renderReport } from '@macaronic/report';
import { stringify } from 'yaml';
import type { Runner } from '../runner.ts';
import { readLexicons } from './lexicon-rows.ts';
import type { Outcome } from './outcome.ts';
import { reportDataOf } from './report-data.ts';
import { summarise } from './results.ts';
import { trainingLogs } from './training-logs.ts';

/** Programs read a run's scores from this file of the output folder. */
export const RESULTS_FILE = 'results.json';
/** People read them in this one. */
export const REPORT_FILE = 'report.html';

interface File {
  readonly path: string;
  readonly content: Artifact;
}

/** Gives the output folder as artifacts, so that it is fetched alike from a local store and from a cluster. */
export async function outputFiles(runner: Runner, outcomes: Outcome[]): Promise<File[]> {
  const { store } = runner;
  const files: File[] = [];
  for (const outcome of outcomes) {
    for await (const file of systemFiles(store, outcome)) files.push({ ...file, path: outcome.folder + file.path });
    for (const { path, bytes } of trainingLogs(outcome)) files.push({ path, content: await store.put(bytes) });
  }
  const results = await summarise(runner, outcomes);
  return [
    ...files,
    await textFile(store, RESULTS_FILE, `${JSON.stringify(results, undefined, 2)}\n`),
    await textFile(store, REPORT_FILE, await renderReport(results, await reportDataOf(store, outcomes))),
  ];
}

/** A failed run gives the report alone, so that an earlier run's model and scores in the same folder still belong together. */
export async function failureFiles(runner: Runner, outcomes: Outcome[], message: string): Promise<File[]> {
  const unfinished = [...runner.losses].map(([label, losses]) => ({ label, losses }));
  const data = { ...(await reportDataOf(runner.store, outcomes)), failure: { message, unfinished } };
  return [await textFile(runner.store, REPORT_FILE, await renderReport(await summarise(runner, outcomes), data))];
}

async function* systemFiles(store: ArtifactStore, outcome: Outcome): AsyncIterable<File> {
  const { settings, lexicons, pretrained, finetuned, scored } = outcome;
  yield* modelFolder(store, 'model', required(finetuned?.model, 'model'));
  const last = pretrained.at(-1)?.model;
  if (last) yield* modelFolder(store, 'pretrained', last);
  yield textFile(store, 'resolved-recipe.yaml', stringify(settings));
  for (const [index, { lexicons: both, source }] of lexicons.entries()) {
    const name = lexicons.length > 1 ? `lexicon.${index + 1}-${source.replace(/\W+/g, '-')}` : 'lexicon';
    for await (const { direction, rows } of readLexicons(store, both, settings.languages)) {
      const tsv = lexiconToTsv(rows, both.unit === LexiconUnit.WORD ? 'word' : 'subword');
      yield textFile(store, `${name}.${direction.from}-${direction.to}.tsv`, tsv);
    }
  }
  for (const { name, direction, source, translations } of scored) {
    yield { path: `hypotheses/${name}.${direction.to}`, content: await store.put(plainLines(store, translations)) };
    if (name !== 'testA' && name !== 'testB') continue;
    yield { path: `hypotheses/${name}.source`, content: await store.put(plainLines(store, source)) };
  }
}

async function* modelFolder(store: ArtifactStore, folder: string, model: Model): AsyncIterable<File> {
  const tokenizer = required(model.vocabulary?.tokenizer, 'tokenizer');
  yield {
    path: `${folder}/${MODEL_FILES.weights}`,
    content: await verified(store, required(model.weights, 'weights')),
  };
  yield { path: `${folder}/${MODEL_FILES.tokenizer}`, content: await verified(store, tokenizer) };
  yield textFile(store, `${folder}/${MODEL_FILES.config}`, encodeModelConfig(model));
}

async function textFile(store: ArtifactStore, path: string, content: string): Promise<File> {
  return { path, content: await store.put(Buffer.from(content)) };
}

/** Damage that is found here, inside the run, is repaired; found while downloading, it would only be an error. */
async function verified(store: ArtifactStore, artifact: Artifact): Promise<Artifact> {
  await verify(store, artifact);
  return artifact;
}

async function* plainLines(store: ArtifactStore, text: Text): AsyncIterable<Uint8Array> {
  for await (const line of readText(store, text)) yield Buffer.from(`${line}\n`);
}
