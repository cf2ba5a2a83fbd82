import { badInput } from '@macaronic/contracts';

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
