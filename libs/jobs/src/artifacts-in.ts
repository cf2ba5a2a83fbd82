import { isMessage } from '@bufbuild/protobuf';
import { ArtifactSchema } from '@macaronic/contracts';

/** Gives the digests of the artifacts that a message names, at any depth. */
export function artifactsIn(value: unknown): string[] {
  if (isMessage(value, ArtifactSchema)) return [value.digest];
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return [];
  return Object.values(value).flatMap(artifactsIn);
}
