import { Readable } from 'node:stream';
import type { MacaronicError } from '@macaronic/contracts';
import { decode, InvalidBytes } from './decode.ts';
import { gunzip } from './gunzip.ts';
import { refuseOtherFormats } from './other-formats.ts';
import { MAX_LINE_LENGTH, theLimit } from '../limits.ts';
import { badLine } from '../pair.ts';

/**
 * Gives the lines of a user's file, plain or gzipped. Only LF and CRLF end a line: other tools leave a lone CR or
 * U+2028 inside a sentence, and breaking there would shift every later line against its translation.
 *
 * @param name What messages call the file.
 * @param encoding A WHATWG label; UTF-8 if absent or empty. A byte order mark overrides it.
 */
export async function* readLines(
  bytes: AsyncIterable<Uint8Array>,
  name: string,
  encoding?: string,
): AsyncIterable<string> {
  let number = 1;
  let unfinished = '';
  const refusal = (problem: string): MacaronicError => badLine(name, number, problem);
  const checkLength = (line: string): void => {
    if (line.length <= MAX_LINE_LENGTH) return;
    const limit = theLimit(MAX_LINE_LENGTH, 'characters');
    throw refusal(`longer than ${limit}. Put one sentence on a line, ended by LF or CRLF.`);
  };
  const finish = (ended: string): string => {
    const line = ended.endsWith('\r') ? ended.slice(0, -1) : ended;
    checkLength(line);
    if (line.includes('\0')) {
      throw refusal('a NUL character, so this is not plain text. If it is UTF-16, set `encoding` to utf-16le.');
    }
    number++;
    return line;
  };

  try {
    for await (const text of decode(refuseOtherFormats(gunzip(bytes, name), name), encoding || 'utf-8')) {
      const lines = text.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) yield finish(line);
      checkLength(unfinished);
    }
  } catch (error) {
    if (!(error instanceof InvalidBytes)) throw error;
    throw refusal(
      `bytes that are not valid ${error.encoding.toUpperCase()}. ` +
        "Save the file as UTF-8, or name its encoding in the recipe's `encoding` setting (such as windows-1252).",
    );
  }
  if (number === 1 && unfinished.split('\r', 3).length === 3) {
    throw refusal('the lines seem to end in CR alone, as on the classic Mac OS. Save the file with LF or CRLF.');
  }
  if (unfinished) yield finish(unfinished);
}

/** Does what `Array.fromAsync` does, which Node 20 lacks. */
export function allLines(lines: AsyncIterable<string>): Promise<string[]> {
  return Readable.from(lines).toArray() as Promise<string[]>;
}
