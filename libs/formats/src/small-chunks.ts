const CHUNK_BYTES = 2 ** 15;

/** A store's chunks would make strings of megabytes, which outlive V8's quick collections and swell its heap. */
export async function* smallChunks(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += CHUNK_BYTES) yield chunk.subarray(start, start + CHUNK_BYTES);
  }
}
