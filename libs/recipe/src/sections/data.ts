// The section `data` names the user's text.
import type { Direction, InputFile, PairFilesSchema, PrepareCorpusRequestSchema } from '@macaronic/contracts';
import type { MessageInitShape } from '@bufbuild/protobuf';
import { z } from 'zod';
import { checkByLanguage, filesUnder, path, section, type NamedFile } from '../keys.ts';
import { checkLayout, layoutKeys, withLayout } from './file-layout.ts';

export const PAIR_PARTS = ['parallel', 'valid', 'test'] as const;
const HELD_OUT_PAIRS = 1000;

const statedFile = section({ file: path, ...layoutKeys }).required({ file: true });
const pairFiles = z.union([path, statedFile, z.record(z.string(), path)]);
const pairs = z.union([...pairFiles.options, z.array(pairFiles)]);

export const dataSchema = section({
  monolingual: z
    .record(z.string(), z.union([path, z.array(path)]))
    .describe('The file or files of untranslated text in each language. Either language may be left out.'),
  parallel: pairs.describe(
    'The pairs to train on. Give a line-aligned file for each language, one bilingual file, or a list of either.',
  ),
  valid: pairs.describe(
    'The pairs that choose the best checkpoint, given like `parallel`. Without them, up to 1,000 training pairs are held out.',
  ),
  test: pairs.describe('The pairs to score on, given like `parallel`. Nothing is learned or chosen from them.'),
  encoding: z.string().describe('The encoding of the text files, such as "windows-1252". The default is UTF-8.'),
});

export type Data = z.infer<typeof dataSchema>;
type Pairs = z.infer<typeof pairs>;
/** This is one bilingual file, with or without its layout, or a line-aligned file for each language. */
export type PairFiles = z.infer<typeof pairFiles>;

export function isStated(files: PairFiles): files is z.infer<typeof statedFile> {
  return typeof files === 'object' && 'file' in files;
}

/** Says whether the recipe names any pairs to train on. */
export function hasPairs({ parallel }: Data): boolean {
  return listOf(parallel).length > 0;
}

export function monolingualPaths({ monolingual }: Data, language: string): string[] {
  return [monolingual?.[language] ?? []].flat();
}

/** Gives the request that reads the data, all but its cleaning rules. `file` finds the content of a path. */
export function toCorpusRequest(
  data: Data,
  languages: Direction,
  file: (path: string) => InputFile,
): Omit<MessageInitShape<typeof PrepareCorpusRequestSchema>, '$typeName' | 'rules'> {
  const { from, to } = languages;
  const toPairFiles = (pairs: Pairs | undefined): MessageInitShape<typeof PairFilesSchema>[] =>
    listOf(pairs).map((paths) => {
      if (typeof paths === 'string') return { files: { case: 'bilingual', value: file(paths) } };
      if (isStated(paths))
        return { files: { case: 'bilingual', value: withLayout(file(paths.file), paths, languages) } };
      return { files: { case: 'aligned', value: { source: file(paths[from]), target: file(paths[to]) } } };
    });
  return {
    languages,
    sourceMonolingual: monolingualPaths(data, from).map(file),
    targetMonolingual: monolingualPaths(data, to).map(file),
    parallel: toPairFiles(data.parallel),
    valid: toPairFiles(data.valid),
    test: toPairFiles(data.test),
    encoding: data.encoding ?? 'utf-8',
    heldOutPairs: HELD_OUT_PAIRS,
  };
}

export function dataFiles(data: Data): NamedFile[] {
  const pathsOf = (files: PairFiles): unknown => (isStated(files) ? files.file : files);
  return [
    ...filesUnder('data.monolingual', data.monolingual),
    ...PAIR_PARTS.flatMap((part) => filesUnder(`data.${part}`, listOf(data[part]).map(pathsOf))),
  ];
}

export function checkData({ languages, data }: { languages: string[]; data: Data }): string | undefined {
  const ofPairs = PAIR_PARTS.flatMap((part) =>
    listOf(data[part]).map((files) => {
      if (typeof files === 'string') return undefined;
      return isStated(files)
        ? checkLayout(`data.${part}`, files, languages)
        : checkByLanguage(`data.${part}`, files, languages);
    }),
  );
  return checkByLanguage('data.monolingual', data.monolingual ?? {}, languages, []) ?? ofPairs.find(Boolean);
}

export function listOf(pairs: Pairs | undefined): PairFiles[] {
  return [pairs ?? []].flat();
}
