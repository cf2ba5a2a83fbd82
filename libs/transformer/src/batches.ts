import type { Example } from '@macaronic/formats';

/** Gives the length of an example's longer side. */
export function exampleLength({ encoder, decoder }: Example): number {
  return Math.max(encoder.ids.length, decoder?.ids.length ?? 0);
}

/** Sorts by length and cuts into batches of at most `maxTokens`; a longer item gets a batch of its own. */
export function batchByLength<Item>(
  items: readonly Item[],
  lengthOf: (item: Item) => number,
  maxTokens: number,
): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    if (batches.length === 0 || lengthOf(item) > room) {
      batches.push([]);
      room = maxTokens;
    }
    batches[batches.length - 1].push(item);
    room -= lengthOf(item);
  }
  return batches;
}
