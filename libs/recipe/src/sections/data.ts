// The section `data` names the user's text.
import type { Direction, InputFile, PairFilesSchema, PrepareCorpusRequestSchema } from '@macaronic/contracts';
import type { MessageInitShape } from '@bufbuild/protobuf';
import { z } from 'zod';
import { checkByLanguage, filesUnder, path, section, share, type NamedFile } from '../keys.ts';
import { checkLayout, layoutKeys, withLayout } from './file-layout.ts';
import { languagesSchema } from './languages.ts';

export const PAIR_PARTS = ['parallel', 'valid', 'test'] as const;
const HELD_OUT_PAIRS = 1000;

const statedFile = section({ file: path, ...layoutKeys }).required({ file: true });
const pairFiles = z.union([path, statedFile, z.record(z.string(), path)]);
const pairs = z.union([...pairFiles.options, z.array(pairFiles)]);

const monolingual = z.record(z.string(), z.union([path, z.array(path)]));

const relatedSet = section({
  languages: languagesSchema.describe(
    "The codes of this set's two languages. One is often a language of the main pair.",
  ),
  parallel: pairs.describe('Its pairs, given like `data.parallel`.'),
  monolingual: monolingual.describe('Its untranslated text, given like `data.monolingual`.'),
  share: share.describe('Its share of each batch, which fades in fine-tuning. The default follows from its size.'),
  switch: z
    .boolean()
    .describe(
      "Whether pairs into the main target have their words switched to the main source's. The default is true.",
    ),
  serve: z
    .boolean()
    .describe('Whether the model is to translate between these languages too, so that they do not fade.'),
}).required({ languages: true });

export const dataSchema = section({
  monolingual: monolingual.describe(
    'The file or files of untranslated text in each language. Either language may be left out.',
  ),
  parallel: pairs.describe(
    'The pairs to train on. Give a line-aligned file for each language, one bilingual file, or a list of either.',
  ),
  valid: pairs.describe(
    'The pairs that choose the best checkpoint, given like `parallel`. Without them, up to 1,000 training pairs are held out.',
  ),
  test: pairs.describe('The pairs to score on, given like `parallel`. Nothing is learned or chosen from them.'),
  related: z.array(relatedSet).max(64).describe("Other languages' text, which helps the model and is not scored."),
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

export function dataFiles(data: Data, key = 'data'): NamedFile[] {
  const pathsOf = (files: PairFiles): unknown => (isStated(files) ? files.file : files);
  return [
    ...filesUnder(`${key}.monolingual`, data.monolingual),
    ...PAIR_PARTS.flatMap((part) => filesUnder(`${key}.${part}`, listOf(data[part]).map(pathsOf))),
    ...(data.related ?? []).flatMap((set) => dataFiles(set, `${key}.related`)),
  ];
}

export function checkData({ languages, data }: { languages: string[]; data: Data }, key = 'data'): string | undefined {
  const ofPairs = PAIR_PARTS.flatMap((part) =>
    listOf(data[part]).map((files) => {
      if (typeof files === 'string') return undefined;
      return isStated(files)
        ? checkLayout(`${key}.${part}`, files, languages)
        : checkByLanguage(`${key}.${part}`, files, languages);
    }),
  );
  return checkByLanguage(`${key}.monolingual`, data.monolingual ?? {}, languages, []) ?? ofPairs.find(Boolean);
}

export function listOf(pairs: Pairs | undefined): PairFiles[] {
  return [pairs ?? []].flat();
}
