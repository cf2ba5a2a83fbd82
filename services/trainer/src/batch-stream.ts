import type { Example } from '@macaronic/formats';
import { Random } from '@macaronic/random';
import { batchByLength, exampleLength } from '@macaronic/transformer';

/** Where the next batch is. */
export interface DataPosition {
  /** How many shards have been finished, over all epochs. */
  shard: number;
  batch: number;
}

export interface ExampleShards {
  readonly count: number;
  read(index: number): Promise<Example[]>;
}

/**
 * Batches without end, from one shard at a time; it advances `position` in place. The order is a function of the seed
 * and the position alone, so a resumed run continues without replaying anything.
 */
export async function* streamBatches(
  shards: ExampleShards,
  batchTokens: number,
  seed: number,
  position: DataPosition,
): AsyncGenerator<Example[], never> {
  for (; ; position.shard++, position.batch = 0) {
    const epoch = Math.floor(position.shard / shards.count);
    const order = new Random(seed, epoch).shuffle([...Array(shards.count).keys()]);
    const random = new Random(seed, epoch, position.shard);
    const examples = random.shuffle(await shards.read(order[position.shard % shards.count]));
    const batches = random.shuffle(batchByLength(examples, exampleLength, batchTokens));
    while (position.batch < batches.length) yield batches[position.batch++];
  }
}
