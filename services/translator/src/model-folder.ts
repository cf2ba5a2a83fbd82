import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { create } from '@bufbuild/protobuf';
import type { ArtifactStore, Content } from '@macaronic/artifacts';
import { type Artifact, ArtifactSchema, type Model, required } from '@macaronic/contracts';
import { openFile } from '@macaronic/corpus';
import { decodeModelConfig, MODEL_FILES } from '@macaronic/formats';

/** Reads a run's model folder into a store that is held in memory. */
export async function readModelFolder(folder: string): Promise<{ model: Model; store: ArtifactStore }> {
  const store = new MemoryStore();
  const configPath = join(folder, MODEL_FILES.config);
  const config = await text(openFile(configPath));
  const weights = await store.put(openFile(join(folder, MODEL_FILES.weights)));
  const tokenizer = await store.put(openFile(join(folder, MODEL_FILES.tokenizer)));
  return { model: decodeModelConfig(config, configPath, weights, tokenizer), store };
}

class MemoryStore implements ArtifactStore {
  readonly #files = new Map<string, Uint8Array>();

  async put(content: Content): Promise<Artifact> {
    const bytes = content instanceof Uint8Array ? content : await buffer(content);
    const digest = createHash('sha256').update(bytes).digest('hex');
    this.#files.set(digest, bytes);
    return create(ArtifactSchema, { digest });
  }

  read({ digest }: Artifact): Promise<Uint8Array> {
    return Promise.resolve(required(this.#files.get(digest), 'such file'));
  }

  async *open(artifact: Artifact): AsyncIterable<Uint8Array> {
    yield await this.read(artifact);
  }
}
