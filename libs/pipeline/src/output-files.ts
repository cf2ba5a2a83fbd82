import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ArtifactStore } from '@macaronic/artifacts';
import { required, type Artifact, type Text } from '@macaronic/contracts';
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

async function* systemFiles(store: ArtifactStore, { system, induced, finetuned, sets }: Outcome): AsyncIterable<File> {
  const text = async (path: string, content: string): Promise<File> => ({
    path,
    content: await store.put(Buffer.from(content)),
  });
  const { languages } = system.settings;
  const model = required(finetuned.model, 'model');
  yield { path: `model/${MODEL_FILES.weights}`, content: await verified(store, required(model.weights, 'weights')) };
  yield {
    path: `model/${MODEL_FILES.tokenizer}`,
    content: await verified(store, required(system.vocabulary.tokenizer, 'tokenizer')),
  };
  yield text(`model/${MODEL_FILES.config}`, encodeModelConfig(model));
  yield text('resolved-recipe.yaml', stringify(system.settings));
  for (const [from, lexicon] of (induced
    ? [induced[0].lexicons.forward!, induced[0].lexicons.backward!]
    : []
  ).entries()) {
    yield text(
      `lexicon.${languages[from]}-${languages[1 - from]}.tsv`,
      lexiconToTsv(await readLexicon(store, lexicon), 'subword'),
    );
  }
  for (const { set, translations } of sets) {
    yield { path: `hypotheses/${set}.${languages[1]}`, content: await store.put(plainLines(store, translations)) };
  }
}

/** Damage that is found here, inside the run, is repaired; found while downloading, it would only be an error. */
async function verified(store: ArtifactStore, artifact: Artifact): Promise<Artifact> {
  await pipeline(store.open(artifact), new Writable({ write: (_chunk, _encoding, done) => done() }));
  return artifact;
}

async function* plainLines(store: ArtifactStore, text: Text): AsyncIterable<Uint8Array> {
  for await (const line of readText(store, text)) yield Buffer.from(`${line}\n`);
}
