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

export type Batches = AsyncGenerator<Example[], never>;

export interface Source {
  readonly shards: ExampleShards;
  /** Of the tokens of every batch. */
  readonly share: number;
  /** Changes the source's batches on their way. */
  readonly transform?: (batches: Batches) => Batches;
}

/** Batches that hold each source's share. `positions` has one entry for each source. */
export async function* mixBatches(
  sources: readonly Source[],
  batchTokens: number,
  seed: number,
  positions: DataPosition[],
): Batches {
  const streams = sources.map(({ shards, share, transform = (batches) => batches }, index) =>
    transform(streamBatches(shards, share * batchTokens, seed + index, positions[index])),
  );
  for (;;) yield (await Promise.all(streams.map((stream) => stream.next()))).flatMap(({ value }) => value);
}

/**
 * Batches without end, from one shard at a time; it advances `position` in place. The order is a function of the seed
 * and the position alone, so a resumed run continues without replaying anything.
 */
async function* streamBatches(
  shards: ExampleShards,
  batchTokens: number,
  seed: number,
  position: DataPosition,
): Batches {
  for (; ; position.shard++, position.batch = 0) {
    const epoch = Math.floor(position.shard / shards.count);
    const order = new Random(seed, epoch).shuffle([...Array(shards.count).keys()]);
    const random = new Random(seed, epoch, position.shard);
    const examples = random.shuffle(await shards.read(order[position.shard % shards.count]));
    const batches = random.shuffle(batchByLength(examples, exampleLength, batchTokens));
    while (position.batch < batches.length) yield batches[position.batch++];
  }
}
