import { badInput } from '@macaronic/contracts';
import { openZip } from '../bytes/zip.ts';
import type { Entry, EntryReader, NamedBytes, Reading } from '../pair.ts';
import { selectPairFiles } from '../plan/pair-files.ts';
import { readAligned } from '../sentences.ts';
import { formatOf } from './endings.ts';

const SHOWN_MEMBERS = 5;

/** Reads each file of a zip that holds both languages with `readMember`, and each two that are line-aligned. */
export async function* readZip(
  source: AsyncIterable<Uint8Array>,
  reading: Reading,
  readMember: EntryReader,
): AsyncIterable<Entry> {
  const members = new Map((await openZip(source, reading.name)).map((member) => [member.name, member]));
  const open = (name: string): NamedBytes => ({ name, bytes: members.get(name)!.open() });
  // An archive inside an archive could nest without end.
  const names = [...members.keys()].filter((name) => formatOf(name) !== 'zip');
  const sets = selectPairFiles(names, reading.languages);
  if (sets.length === 0) {
    const shown = [...members.keys()].slice(0, SHOWN_MEMBERS).map((name) => name.slice(reading.name.length + 1));
    throw badInput(
      `${reading.name} holds no file with both languages, and no two whose names differ only in the language. ` +
        `It holds ${shown.join(', ') || 'nothing'}. Unpack it, and name its files.`,
    );
  }
  for (const set of sets) {
    if ('path' in set) {
      yield* readMember(open(set.path).bytes, { ...reading, name: set.path, format: undefined });
      continue;
    }
    for await (const { source, target, skipped } of readAligned(
      [open(set.paths[0]), open(set.paths[1])],
      reading.encoding,
    )) {
      yield { labels: set.labels, texts: [source, target], skipped };
    }
  }
}
