import { badInput } from '@macaronic/contracts';
import { badLine } from '../pair.ts';
import { decode, InvalidBytes } from './decode.ts';
import { refuseOtherFormats } from './other-formats.ts';

/** Reads a file into memory, for a parser that needs all of it. `kind` completes "the limit for …". */
export async function readWhole(
  source: AsyncIterable<Uint8Array>,
  name: string,
  { mebibytes, kind }: { mebibytes: number; kind: string },
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > mebibytes * 2 ** 20) {
      throw badInput(`${name} is over the limit of ${mebibytes} MiB for ${kind}. Split it into several.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Decodes a whole file, and keeps its line ends as they are. */
export async function decodeWhole(bytes: AsyncIterable<Uint8Array>, name: string, encoding = 'utf-8'): Promise<string> {
  let text = '';
  try {
    for await (const piece of decode(refuseOtherFormats(bytes, name), encoding)) text += piece;
    return text;
  } catch (error) {
    if (!(error instanceof InvalidBytes)) throw error;
    const problem = `bytes that are not valid ${error.encoding.toUpperCase()}. Save it as UTF-8, or name its --encoding.`;
    throw badLine(name, text.split('\n').length, problem);
  }
}
