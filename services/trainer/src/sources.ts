import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, required, type Artifact, type TrainRequest } from '@macaronic/contracts';
import { readExampleShard, readManifest } from '@macaronic/formats';
import type { Source } from './batch-stream.ts';

export function openSources(store: ArtifactStore, request: TrainRequest, tokenizer: Artifact): Promise<Source[]> {
  const rest = request.admixtures.reduce((left, { share }) => left - share, 1);
  const parts = [{ examples: request.examples, share: rest }, ...request.admixtures];
  if (!parts.every(({ share }) => share > 0))
    throw badInput('Each admixture needs a share, and all must sum to under 1.');
  return Promise.all(
    parts.map(async ({ examples, share }): Promise<Source> => {
      const { entries } = await readManifest(store, required(examples, 'examples'), tokenizer);
      if (entries.every(({ rows }) => rows === 0))
        throw badInput('There is nothing to train on: every sentence was empty or too long.');
      return { share, shards: { count: entries.length, read: (index) => readExampleShard(store, entries[index]) } };
    }),
  );
}
