import { Readable } from 'node:stream';
import type { Direction } from '@macaronic/contracts';
import { readDictionary } from '@macaronic/corpus';
import type { GlossaryEntry } from '@macaronic/text';
import type { Glossaries } from './translator.ts';

/** A user gives a glossary as its entries, or as a file. */
export type GivenGlossary = GlossaryEntry[] | { readonly name: string; readonly bytes: Uint8Array };

/** Reads a glossary for each direction. A file's header turns it round as needed, and otherwise its sources come first. */
export async function readGlossaries(given: GivenGlossary, directions: readonly Direction[]): Promise<Glossaries> {
  const glossaries: Record<string, GlossaryEntry[]> = {};
  for (const languages of directions) {
    glossaries[languages.to] = Array.isArray(given)
      ? given
      : await readDictionary(Readable.from([given.bytes]), given.name, { languages });
  }
  return glossaries;
}
