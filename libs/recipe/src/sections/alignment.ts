// The section `alignment` brings another tool's word links or phrase table, to use in place of ours.
import { z } from 'zod';
import { checkByLanguage, filesUnder, path, section, type NamedFile } from '../keys.ts';
import { isStated, type Data } from './data.ts';

export const alignmentSchema = section({
  links: path.describe("A file of another aligner's links, in Pharaoh's format, to use in place of ours."),
  text: z
    .record(z.string(), path)
    .describe('For each language, the file that the links were made from. The default is `data.parallel`.'),
  phrases: path.describe("A phrase table in Moses's format, to use in place of the phrases that the links give."),
});

export type AlignmentSettings = z.infer<typeof alignmentSchema>;

export interface AlignmentRecipe {
  languages: string[];
  data: Data;
  alignment?: AlignmentSettings;
}

export function alignmentOf({ alignment = {}, data: { parallel } }: AlignmentRecipe): AlignmentSettings {
  const oneFileALanguage = typeof parallel === 'object' && !Array.isArray(parallel) && !isStated(parallel);
  return alignment.links && oneFileALanguage ? { text: parallel, ...alignment } : alignment;
}

export function alignmentFiles({ links, text = {}, phrases }: AlignmentSettings = {}): NamedFile[] {
  return [
    ...filesUnder('alignment.links', links),
    ...filesUnder('alignment.text', Object.values(text)),
    ...filesUnder('alignment.phrases', phrases),
  ];
}

export function checkAlignment(recipe: AlignmentRecipe): string | undefined {
  const { links, text } = alignmentOf(recipe);
  if (links && !text) return 'alignment.links needs alignment.text: for each language, the file that was aligned.';
  if (text && !links) return 'alignment.text needs alignment.links.';
  return text && checkByLanguage('alignment.text', text, recipe.languages);
}
