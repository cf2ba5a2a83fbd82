import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { create } from '@bufbuild/protobuf';
import { type Artifact, ArtifactSchema, badInput, MacaronicError } from '@macaronic/contracts';
import type { ArtifactStore, Content } from './store.ts';

export const ARTIFACTS = 'artifacts';

export function isDigest(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** Digests arrive in requests, so one is checked before it becomes part of a path. */
export function artifactName(digest: string): string {
  if (!isDigest(digest)) throw badInput(`${JSON.stringify(digest)} is not a SHA-256 digest.`);
  return `${ARTIFACTS}/${digest}`;
}

/** Returns the bytes if they are the artifact. */
export function verifyBytes(artifact: Artifact, bytes: Uint8Array | undefined): Uint8Array {
  if (!bytes) throw corrupt(artifact, 'is missing');
  if (createHash('sha256').update(bytes).digest('hex') !== artifact.digest) throw corrupt(artifact, 'is damaged');
  return bytes;
}

export function corrupt({ digest }: Artifact, fault: 'is missing' | 'is damaged'): MacaronicError {
  return new MacaronicError('corrupt-artifact', `The stored artifact ${digest} ${fault}.`, { digest });
}

/** Passes the chunks on, and throws at their end unless they were the artifact. */
export async function* verifyChunks(artifact: Artifact, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== artifact.digest) throw corrupt(artifact, 'is damaged');
}

/** Throws `corrupt-artifact` unless the store holds the artifact whole. */
export async function verify(store: ArtifactStore, artifact: Artifact): Promise<void> {
  for await (const chunk of store.open(artifact)) void chunk;
}

/** Writes content to a file, since its name in the store is known only at its end. */
export async function spool(content: Content, path: string): Promise<Artifact> {
  const hash = createHash('sha256');
  const file = await open(path, 'wx');
  try {
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      hash.update(chunk);
      await file.appendFile(chunk);
    }
  } catch (error) {
    throw MacaronicError.from(error, dirname(path));
  } finally {
    await file.close();
  }
  return create(ArtifactSchema, { digest: hash.digest('hex') });
}
