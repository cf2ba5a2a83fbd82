import type { Artifact } from '@macaronic/contracts';

export type Content = Uint8Array | AsyncIterable<Uint8Array>;

/** Immutable bytes, named by their SHA-256. A missing or altered artifact throws `corrupt-artifact`. */
export interface ArtifactStore {
  /** Stores the content whole or not at all. */
  put(content: Content): Promise<Artifact>;
  read(artifact: Artifact): Promise<Uint8Array>;
  /** Streams an artifact of any size. The digest is checked when the stream ends. */
  open(artifact: Artifact): AsyncIterable<Uint8Array>;
}
