import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { create } from '@bufbuild/protobuf';
import type { ArtifactStore } from '@macaronic/artifacts';
import { badInput, InputFileSchema, reasonOf, type InputFile } from '@macaronic/contracts';
import { openFile, readWhole } from '@macaronic/corpus';

/** Finds out before the work, not after it, that its result cannot be written or would replace one of its inputs. */
export async function checkWritable(out: string, option: string, inputs: readonly string[]): Promise<void> {
  const refuse = (reason: string): never => {
    throw badInput(`Cannot write ${out}: ${reason}. Choose another ${option}.`);
  };
  const [existing, ...texts] = await Promise.all([out, ...inputs].map((path) => stat(path).catch(() => undefined)));
  if (existing?.isDirectory()) refuse('it is a folder');
  if (existing && texts.some((text) => existing.dev === text?.dev && existing.ino === text.ino)) {
    refuse('it is the text to be read');
  }
  await access(existing ? out : `${dirname(out)}/`, constants.W_OK).catch((error: unknown) => refuse(reasonOf(error)));
}

/** Reads a glossary's file. Its entries wait for the model, whose languages choose the columns. */
export async function loadGlossary(path: string): Promise<{ name: string; bytes: Uint8Array }> {
  return { name: path, bytes: await readWhole(openFile(path), path, { mebibytes: 256, kind: 'a glossary' }) };
}

/** Puts a file of the user's in a store, under its path. */
export async function importFile(store: ArtifactStore, path: string): Promise<InputFile> {
  return create(InputFileSchema, { name: path, content: await store.put(openFile(path)) });
}
