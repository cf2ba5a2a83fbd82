export interface Peeked {
  /** At least the bytes asked for, unless the stream is shorter. */
  readonly head: Buffer;
  /** The whole stream, from its first byte. */
  readonly bytes: AsyncIterable<Uint8Array>;
}

export async function peek(source: AsyncIterable<Uint8Array>, length: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* replay(): AsyncIterable<Uint8Array> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, bytes: replay() };
}
