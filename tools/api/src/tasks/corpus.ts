import { readGroup, type GroupOptions, type Pair } from '@macaronic/corpus';
import { tidy } from '@macaronic/tokenizer';

export { groupFiles, type GroupOptions as CorpusOptions } from '@macaronic/corpus';

/** Reads the pairs of one group of files as a run does, before it filters them. */
export async function* listPairs(
  files: readonly string[],
  options: GroupOptions & { amongMany: boolean },
): AsyncIterable<Pair> {
  for await (const { source, target, skipped } of readGroup(files, options)) {
    yield { source: tidy(source), target: tidy(target), skipped };
  }
}
