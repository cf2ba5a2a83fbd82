// A first look at a file, for commands that are given files without being told what they are.
import { endingOf, hasBilingualEnding, readEntries } from './bilingual.ts';
import { gunzip } from './bytes/gunzip.ts';
import type { Reading } from './pair.ts';
import { peek } from './bytes/peek.ts';
import { isSgml } from './sentences.ts';

const SURVEYED_BYTES = 2 ** 14;
const SURVEYED_ENTRIES = 100;

type Open = () => AsyncIterable<Uint8Array>;

/** Whether a file holds both languages. Its ending tells, but for .txt and .xml, which are opened. */
export async function holdsPairs(open: Open, name: string): Promise<boolean> {
  if (endingOf(name) === '.xml') return !/<(srcset|refset|tstset)\b/i.test(await startOf(open, name));
  if (endingOf(name) !== '.txt') return hasBilingualEnding(name);
  const lines = (await startOf(open, name)).split('\n').filter((line) => line.trim());
  return 2 * lines.filter((line) => line.trim().includes('\t')).length > lines.length;
}

/** What the first entries of a bilingual file call their texts. An empty label is a language that goes unnamed. */
export async function labelsOfPairs(open: Open, reading: Reading): Promise<string[]> {
  const labels = new Set<string>();
  let entries = 0;
  for await (const entry of readEntries(open(), reading)) {
    for (const label of entry.labels) labels.add(label);
    entries++;
    if (entries === SURVEYED_ENTRIES) break;
  }
  return [...labels];
}

/** The language of an SGML file's segments, or else "source" or "target". */
export async function labelOfSentences(open: Open, name: string): Promise<string | undefined> {
  const set = isSgml(name) ? /<(src|ref|tst)set\b[^>]*/i.exec(await startOf(open, name)) : null;
  if (!set) return undefined;
  const isSource = set[1].toLowerCase() === 'src';
  const attribute = isSource ? /\bsrclang=["']?(?!any\b)([\w-]+)/i : /\btrglang=["']?(?!any\b)([\w-]+)/i;
  return attribute.exec(set[0])?.[1] ?? (isSource ? 'source' : 'target');
}

/** Only its ASCII is right, which is all that markup needs. */
async function startOf(open: Open, name: string): Promise<string> {
  const { bytes } = await peek(gunzip(open(), name), SURVEYED_BYTES);
  for await (const head of bytes) return Buffer.from(head).toString('latin1', 0, SURVEYED_BYTES).replaceAll('\0', '');
  return '';
}
