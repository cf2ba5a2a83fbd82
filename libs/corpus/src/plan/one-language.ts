import { findSides, roleOf } from '../languages/sides.ts';
import type { Languages } from '../pair.ts';
import { labelOfSentences } from '../survey.ts';
import { openFile } from '../files.ts';
import { languageInName, type NamedLanguage } from './file-names.ts';

/** The language of a file that holds one: from its name, or else from its SGML. Either may give only a role. */
export async function languageOfFile(path: string, languages?: Languages): Promise<NamedLanguage | undefined> {
  const named = languageInName(path, languages);
  if (named && roleOf(named.label) < 0) return named;
  const label = await labelOfSentences(() => openFile(path), path);
  return label ? { label, stem: named?.stem ?? '' } : named;
}

/** 0 for the source language, 1 for the target language, or −1. */
export function sideOfLabel(label: string, languages: Languages): number {
  const side = findSides([label], languages).indexOf(0);
  return side >= 0 ? side : roleOf(label);
}

export async function sideOfFile(path: string, languages: Languages): Promise<number> {
  const language = await languageOfFile(path, languages);
  return language ? sideOfLabel(language.label, languages) : -1;
}
