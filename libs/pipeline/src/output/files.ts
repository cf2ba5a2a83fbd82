import type { ArtifactStore } from '@macaronic/artifacts';
import { LexiconUnit, required, type Text } from '@macaronic/contracts';
import { encodeKeptText, KEPT_TEXT_FILE, lexiconToTsv, readText } from '@macaronic/formats';
import { renderReport } from '@macaronic/report';
import { stringify } from 'yaml';
import type { Runner } from '../runner.ts';
import { readLexicons } from './lexicon-rows.ts';
import { cardOf, fingerprintsOf, keptTextOf } from './model-extras.ts';
import { modelFolder, newFile, type File } from './model-folder.ts';
import type { Outcome } from './outcome.ts';
import { reportDataOf } from './report-data.ts';
import { summarise } from './results.ts';
import { trainingLogs } from './training-logs.ts';

/** Programs read a run's scores from this file of the output folder. */
export const RESULTS_FILE = 'results.json';
/** People read them in this one. */
export const REPORT_FILE = 'report.html';

/** Gives the output folder as artifacts, so that it is fetched alike from a local store and from a cluster. */
export async function outputFiles(runner: Runner, outcomes: Outcome[]): Promise<File[]> {
  const { store } = runner;
  const files: File[] = [];
  for (const outcome of outcomes) {
    for await (const file of systemFiles(store, outcome)) files.push({ ...file, path: outcome.folder + file.path });
    for (const { path, bytes } of trainingLogs(outcome)) files.push({ path, content: await store.put(bytes) });
  }
  const results = summarise(runner, outcomes);
  return [
    ...files,
    await newFile(store, RESULTS_FILE, `${JSON.stringify(results, undefined, 2)}\n`),
    await newFile(store, REPORT_FILE, await renderReport(results, await reportDataOf(store, outcomes))),
  ];
}

/** A failed run gives the report alone, so that an earlier run's model and scores in the same folder still belong together. */
export async function failureFiles(runner: Runner, outcomes: Outcome[], message: string): Promise<File[]> {
  const unfinished = [...runner.losses].map(([label, losses]) => ({ label, losses }));
  const data = { ...(await reportDataOf(runner.store, outcomes)), failure: { message, unfinished } };
  return [await newFile(runner.store, REPORT_FILE, await renderReport(summarise(runner, outcomes), data))];
}

async function* systemFiles(store: ArtifactStore, outcome: Outcome): AsyncIterable<File> {
  const { settings, corpus, lexicons, pretrained, finetuned, scored, assessment, pretraining } = outcome;
  const trainedOn = await fingerprintsOf(store, outcome);
  const kept = await newFile(store, KEPT_TEXT_FILE, encodeKeptText(await keptTextOf(store, outcome)));
  const { calibration } = assessment;
  const extras = {
    card: cardOf(outcome),
    calibration,
    pretraining,
    keptText: kept.content.digest,
    trainedOn,
    memory: corpus.memory,
  };
  yield* modelFolder(store, 'model', required(finetuned?.model, 'model'), extras);
  yield kept;
  const last = pretrained.at(-1)?.model;
  if (last) yield* modelFolder(store, 'pretrained', last, { trainedOn, pretraining });
  yield newFile(store, 'resolved-recipe.yaml', stringify(settings));
  for (const [index, { lexicons: both, source }] of lexicons.entries()) {
    const name = lexicons.length > 1 ? `lexicon.${index + 1}-${source.replace(/\W+/g, '-')}` : 'lexicon';
    for await (const { direction, rows } of readLexicons(store, both, settings.languages)) {
      const tsv = lexiconToTsv(rows, both.unit === LexiconUnit.WORD ? 'word' : 'subword');
      yield newFile(store, `${name}.${direction.from}-${direction.to}.tsv`, tsv);
    }
  }
  for (const { name, direction, source, translations } of scored) {
    yield { path: `hypotheses/${name}.${direction.to}`, content: await store.put(plainLines(store, translations)) };
    if (name !== 'testA' && name !== 'testB') continue;
    yield { path: `hypotheses/${name}.source`, content: await store.put(plainLines(store, source)) };
  }
}

async function* plainLines(store: ArtifactStore, text: Text): AsyncIterable<Uint8Array> {
  for await (const line of readText(store, text)) yield Buffer.from(`${line}\n`);
}
