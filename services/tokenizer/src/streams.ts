/** Maps a stream, leaving out what maps to `undefined`. The result can be read as often as the stream can. */
export function select<From, To>(items: AsyncIterable<From>, pick: (item: From) => To | undefined): AsyncIterable<To> {
  return {
    async *[Symbol.asyncIterator]() {
      for await (const item of items) {
        const picked = pick(item);
        if (picked !== undefined) yield picked;
      }
    },
  };
}

/** Opens each source only when the one before it has ended. */
export async function* concat<Source, Item>(
  sources: Iterable<Source>,
  open: (source: Source) => AsyncIterable<Item>,
): AsyncIterable<Item> {
  for (const source of sources) yield* open(source);
}

/** Yields a row of one item from each stream, until one of them ends. */
export async function* zip<Item>(streams: readonly AsyncIterable<Item>[]): AsyncIterable<Item[]> {
  const iterators = streams.map((stream) => stream[Symbol.asyncIterator]());
  try {
    for (;;) {
      const row: Item[] = [];
      // Every stream is asked even at the end, because that is when a stored one checks its digest.
      for (const iterator of iterators) {
        const next = await iterator.next();
        if (!next.done) row.push(next.value);
      }
      if (row.length < iterators.length) return;
      yield row;
    }
  } finally {
    for (const iterator of iterators) await iterator.return?.();
  }
}
