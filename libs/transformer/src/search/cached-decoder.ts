import type { Sequence } from '@macaronic/formats';
import type { Feed, IntTensor, Tensor } from '@macaronic/graph';
import { DecoderLane } from './decoder-lane.ts';
import { DecoderRows } from './decoder-rows.ts';
import { fixedBatch, type FixedBatch } from './fixed-batch.ts';
import { ownRows } from '../model/layout.ts';
import type { Network } from '../model/network.ts';
import type { Continuations, SearchExtent, StepDecoder } from './search.ts';

/** This decodes with plain ops, on any device. It deals a batch to `lanes`, which each keep their own caches. */
export class CachedDecoder implements StepDecoder<Sequence> {
  private readonly lanes: DecoderLane[];
  private readonly count: IntTensor;
  private rows = new DecoderRows(1, 1);
  private fixed?: FixedBatch;
  private language = 0;
  private position = 0;

  constructor(
    private readonly network: Network,
    lanes: number,
    name: string,
  ) {
    this.count = network.graph.sizePlaceholder();
    this.lanes = Array.from({ length: lanes }, (_, lane) => new DecoderLane(network, `${name}.${lane}`, this.count));
  }

  capacity(extent: SearchExtent): number {
    return this.lanes.length * (this.fixedFor(extent)?.sentences ?? Infinity);
  }

  start(sources: readonly Sequence[], language: number, extent: SearchExtent): void {
    const { lanes } = this;
    this.language = language;
    this.position = 0;
    const fixed = this.fixedFor(extent);
    this.fixed = fixed;
    this.rows = new DecoderRows(sources.length, lanes.length, fixed);
    const feeds = lanes.flatMap(({ source, kept, room }, lane): Feed[] => {
      const own = sources.filter((_, at) => at % lanes.length === lane);
      const places = new Int32Array(this.rows.paddedSize).map((_, place) => (place < own.length ? place : 0));
      const layout = ownRows(
        own.map(({ ids }) => ids.length),
        fixed?.source,
      );
      const sizes = fixed
        ? [size(room.tokens, fixed.tokens), size(room.hypotheses, fixed.sentences * fixed.width)]
        : [];
      return [...source.feeds(own, layout), [kept, places], ...sizes];
    });
    this.network.graph.run(feeds, this.entries('start'));
  }

  keep(sentences: Int32Array): void {
    const feeds = this.rows.keep(sentences)?.map((kept, lane): Feed => [this.lanes[lane].kept, kept]);
    if (feeds) this.network.graph.run(feeds, this.entries('keep'));
  }

  step(lastIds: Int32Array, lastParents: Int32Array, count: number): Continuations {
    const { lanes, rows } = this;
    const position = this.position++;
    const feeds = rows.scatter(lastIds, lastParents).flatMap(({ ids, parents }, lane): Feed[] => {
      const { inputs } = lanes[lane];
      return [
        [inputs.ids, ids],
        [inputs.parents, parents],
        [inputs.positions, new Int32Array(ids.length).fill(position)],
        [inputs.languages, new Int32Array(ids.length).fill(this.language)],
      ];
    });
    // Greedy search asks for two continuations at its first step and for one after it, which would be two programs.
    const found = Math.max(count, this.fixed ? 2 : 1);
    const fetched = this.network.graph.run(
      [...feeds, size(this.count, found)],
      [...lanes.flatMap(({ best }) => [best.values, best.indices]), ...this.entries('step')],
    );
    const values = lanes.map((_, lane) => fetched[2 * lane]);
    const indices = lanes.map((_, lane) => fetched[2 * lane + 1]);
    return {
      logProbabilities: rows.gather(values, new Float32Array(lastIds.length * count), found),
      tokens: rows.gather(indices, new Int32Array(lastIds.length * count), found),
    };
  }

  private fixedFor(extent: SearchExtent): FixedBatch | undefined {
    return this.network.graph.engine.compilesShapes ? fixedBatch(this.network, extent) : undefined;
  }

  private entries(name: keyof DecoderLane['entries']): Tensor[] {
    return this.lanes.map(({ entries }) => entries[name]);
  }
}

function size(placeholder: IntTensor, value: number): Feed {
  return [placeholder, Int32Array.of(value), []];
}
