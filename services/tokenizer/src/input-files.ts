import type { ArtifactStore } from '@macaronic/artifacts';
import {
  badInput,
  required,
  type AlignedFiles,
  type Direction,
  type InputFile,
  type PairFiles,
} from '@macaronic/contracts';
import { readBilingual, readLines, type Pair } from '@macaronic/formats';
import { count, select, zip } from './streams.ts';

/** Reads the user's files from the store. */
export class InputFiles {
  private readonly store: ArtifactStore;
  private readonly languages: Direction;
  private readonly encoding: string;

  constructor(store: ArtifactStore, languages: Direction, encoding: string) {
    this.store = store;
    this.languages = languages;
    this.encoding = encoding;
  }

  lines(file: InputFile): AsyncIterable<string> {
    return readLines(this.open(file), file.name, this.encoding);
  }

  /** Aligned files must have passed `check`. */
  pairs({ files }: PairFiles): AsyncIterable<Pair> {
    if (files.case === 'bilingual') {
      const { languages, encoding } = this;
      return readBilingual(this.open(files.value), { name: files.value.name, languages, encoding });
    }
    const sides = sidesOf(required(files.value, 'files')).map((file) => this.lines(file));
    return select(zip(sides), ([source, target]) => ({ source, target }));
  }

  /** Reads everything once, so that a fault in the last file is found before any work on the first. */
  async check(sets: readonly PairFiles[]): Promise<void> {
    for (const set of sets) {
      if (set.files.case !== 'aligned') {
        await count(this.pairs(set));
        continue;
      }
      const [source, target] = sidesOf(set.files.value);
      const [sourceLines, targetLines] = [await count(this.lines(source)), await count(this.lines(target))];
      if (sourceLines === targetLines) continue;
      throw badInput(
        `${source.name} has ${sourceLines} lines, but ${target.name} has ${targetLines}. ` +
          'Each line of one must translate the same line of the other: look for a missing, split or extra blank line.',
      );
    }
  }

  private open(file: InputFile): AsyncIterable<Uint8Array> {
    return this.store.open(required(file.content, `content for ${file.name}`));
  }
}

function sidesOf({ source, target }: AlignedFiles): InputFile[] {
  return [required(source, 'source file'), required(target, 'target file')];
}
