import type { Direction } from '@macaronic/contracts';
import { roleOf } from '../languages/sides.ts';
import { labelOfSentences } from '../survey.ts';
import { openFile } from '../files.ts';
import { languageInName, type NamedLanguage } from './file-names.ts';
import { sideOfLabel } from './pair-files.ts';

/** Gives the language of a file that holds one, from its name, or else from its SGML. Either may give only a role. */
export async function languageOfFile(path: string, languages?: Direction): Promise<NamedLanguage | undefined> {
  const named = languageInName(path, languages);
  if (named && roleOf(named.label) < 0) return named;
  const label = await labelOfSentences(() => openFile(path), path);
  return label ? { label, stem: named?.stem ?? '' } : named;
}

/** Gives 0 for a file of the source language, 1 for one of the target language, or −1. */
export async function sideOfFile(path: string, languages: Direction): Promise<number> {
  const language = await languageOfFile(path, languages);
  return language ? sideOfLabel(language.label, languages) : -1;
}
