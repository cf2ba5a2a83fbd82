// Files that hold one language: plain lines, or WMT's SGML.
import { badInput } from '@macaronic/contracts';
import { endingOf } from './bilingual.ts';
import { readLines } from './bytes/lines.ts';
import type { Pair } from './pair.ts';
import { holdsBoth, readSgml, type Sentence } from './formats/sgml.ts';

const SGML_ENDINGS = ['.sgm', '.sgml', '.xml'];
/** Their markup would be learned as text. A table may have a single column. */
const REFUSED_ENDINGS = ['.tmx', '.xliff', '.xlf', '.po', '.jsonl', '.ndjson', '.json'];

export interface NamedBytes {
  readonly name: string;
  readonly bytes: AsyncIterable<Uint8Array>;
}

export function isSgml(name: string): boolean {
  return SGML_ENDINGS.includes(endingOf(name));
}

export function readSentences(file: NamedBytes, encoding?: string): AsyncIterable<string> {
  async function* textsOf(sentences: AsyncIterable<string | Sentence>): AsyncIterable<string> {
    for await (const sentence of sentences) yield textOf(sentence);
  }
  return isSgml(file.name) ? textsOf(open(file, encoding)) : (open(file, encoding) as AsyncIterable<string>);
}

/** The pairs of two files that translate each other in order. Unequal files are refused when the shorter ends. */
export async function* readAligned(files: readonly [NamedBytes, NamedBytes], encoding?: string): AsyncIterable<Pair> {
  const sides = files.map((file) => open(file, encoding)[Symbol.asyncIterator]());
  const [sourceName, targetName] = files.map(({ name }) => name);
  try {
    for (let pairs = 0; ; pairs++) {
      const source = await sides[0].next();
      const target = await sides[1].next();
      if (source.done && target.done) return;
      if (source.done || target.done) {
        const counts = [pairs, pairs];
        const longer = source.done ? 1 : 0;
        do counts[longer]++;
        while (!(await sides[longer].next()).done);
        throw unequalFiles([sourceName, targetName], counts);
      }
      const from = source.value;
      const to = target.value;
      if (typeof from !== 'string' && typeof to !== 'string' && from.place !== to.place) {
        throw badInput(
          `${sourceName} has ${from.place} where ${targetName} has ${to.place}. ` +
            'They must hold the same documents and segments, in the same order.',
        );
      }
      yield { source: textOf(from), target: textOf(to) };
    }
  } finally {
    for (const side of sides) await side.return?.();
  }
}

export function unequalFiles(names: readonly string[], counts: readonly number[]): Error {
  return badInput(
    `${names[0]} has ${counts[0]} ${isSgml(names[0]) ? 'segments' : 'lines'}, but ${names[1]} has ${counts[1]}. ` +
      'Each line of one must translate the same line of the other: look for a missing, split or extra blank line.',
  );
}

function open({ name, bytes }: NamedBytes, encoding?: string): AsyncIterable<string | Sentence> {
  if (REFUSED_ENDINGS.includes(endingOf(name))) throw holdsBoth(name);
  return isSgml(name) ? readSgml(bytes, { name, encoding }) : readLines(bytes, name, encoding);
}

function textOf(sentence: string | Sentence): string {
  return typeof sentence === 'string' ? sentence : sentence.text;
}
