import { buffer } from 'node:stream/consumers';
import { type ArtifactStore, verifyChunks, type Content } from '@macaronic/artifacts';
import { type Artifact, CoordinatorService, required } from '@macaronic/contracts';
import { connect, type Stubs } from '@macaronic/rpc';

export type Coordinator = Stubs<typeof CoordinatorService>;

const CHUNK_BYTES = 1 << 20;

export async function withCoordinator<T>(address: string, work: (coordinator: Coordinator) => Promise<T>): Promise<T> {
  const coordinator = connect(CoordinatorService, address);
  try {
    return await work(coordinator);
  } finally {
    coordinator.close();
  }
}

/** Gives the cluster's store, reached through its coordinator, so that a user needs no keys to the bucket. */
export function remoteStore(coordinator: Coordinator): ArtifactStore {
  async function* upload(content: Content): AsyncGenerator<{ chunk: Uint8Array }> {
    for await (const bytes of content instanceof Uint8Array ? [content] : content) {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield { chunk: bytes.subarray(at, at + CHUNK_BYTES) };
    }
  }
  async function* download(artifact: Artifact): AsyncGenerator<Uint8Array> {
    for await (const { chunk } of coordinator.download({ artifact })) yield chunk;
  }
  const open = (artifact: Artifact): AsyncIterable<Uint8Array> => verifyChunks(artifact, download(artifact));
  return {
    put: async (content) => required((await coordinator.upload(upload(content))).artifact, 'artifact'),
    open,
    read: (artifact) => buffer(open(artifact)),
  };
}
