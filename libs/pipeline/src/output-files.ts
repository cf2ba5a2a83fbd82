import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ArtifactStore } from '@macaronic/artifacts';
import { LexiconUnit, required, type Artifact, type Model, type Text } from '@macaronic/contracts';
import { encodeModelConfig, lexiconToTsv, MODEL_FILES, readLexicon, readText } from '@macaronic/formats';
import { stringify } from 'yaml';
import { MAIN_SYSTEM } from './recipe/merge.ts';
import { summarise, type Outcome } from './results.ts';
import type { Runner } from './runner.ts';

export const RESULTS_FILE = 'results.json';

interface File {
  readonly path: string;
  readonly content: Artifact;
}

/** The output folder, as artifacts, so that it is fetched alike from a local store and from a cluster. */
export async function outputFiles(runner: Runner, outcomes: Outcome[], baseline: string): Promise<File[]> {
  const { store } = runner;
  const files: File[] = [];
  for (const outcome of outcomes) {
    const folder = outcome.system.name === MAIN_SYSTEM ? '' : `systems/${outcome.system.name}/`;
    for await (const { path, content } of systemFiles(store, outcome)) files.push({ path: folder + path, content });
  }
  const results = `${JSON.stringify(await summarise(runner, outcomes, baseline), undefined, 2)}\n`;
  return [...files, { path: RESULTS_FILE, content: await store.put(Buffer.from(results)) }];
}

async function* systemFiles(store: ArtifactStore, outcome: Outcome): AsyncIterable<File> {
  const { system, lexicons, pretrained, finetuned, sets } = outcome;
  const { languages } = system.settings;
  yield* modelFolder(store, 'model', required(finetuned.model, 'model'));
  const last = pretrained.at(-1)?.model;
  if (last) yield* modelFolder(store, 'pretrained', last);
  yield textFile(store, 'resolved-recipe.yaml', stringify(system.settings));
  for (const [index, { lexicons: both, source }] of lexicons.entries()) {
    const name = lexicons.length > 1 ? `lexicon.${index + 1}-${source.replace(/\W+/g, '-')}` : 'lexicon';
    for (const [from, lexicon] of [both.forward, both.backward].entries()) {
      const rows = await readLexicon(store, required(lexicon, 'lexicon'));
      const tsv = lexiconToTsv(rows, both.unit === LexiconUnit.WORD ? 'word' : 'subword');
      yield textFile(store, `${name}.${languages[from]}-${languages[1 - from]}.tsv`, tsv);
    }
  }
  for (const { set, text, translations } of sets) {
    yield { path: `hypotheses/${set}.${languages[1]}`, content: await store.put(plainLines(store, translations)) };
    if (set !== 'testA' && set !== 'testB') continue;
    yield {
      path: `hypotheses/${set}.source`,
      content: await store.put(plainLines(store, required(text.source, 'sources'))),
    };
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
  await pipeline(store.open(artifact), new Writable({ write: (_chunk, _encoding, done) => done() }));
  return artifact;
}

async function* plainLines(store: ArtifactStore, text: Text): AsyncIterable<Uint8Array> {
  for await (const line of readText(store, text)) yield Buffer.from(`${line}\n`);
}
