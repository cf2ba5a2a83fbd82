import type { Feed, IntTensor, Tensor } from '@macaronic/graph';
import { DecoderLane } from './decoder-lane.ts';
import { DecoderRows } from './decoder-rows.ts';
import type { Network } from '../model/network.ts';
import type { Continuations, StepDecoder } from './search.ts';
import { encoderSide } from '../model/sequences.ts';

/** Decodes a batch in `lanes` parts, side by side. */
export class CachedDecoder implements StepDecoder {
  private readonly lanes: DecoderLane[];
  private readonly count: IntTensor;
  private rows = new DecoderRows(1, 1);
  private language = 0;
  private position = 0;

  constructor(
    private readonly network: Network,
    lanes: number,
  ) {
    this.count = network.graph.placeholder('int32', []);
    this.lanes = Array.from({ length: lanes }, (_, lane) => new DecoderLane(network, lane, this.count));
  }

  start(sources: readonly ArrayLike<number>[], language: number): void {
    const { lanes } = this;
    this.language = language;
    this.position = 0;
    this.rows = new DecoderRows(sources.length, lanes.length);
    const feeds = lanes.flatMap(({ source, kept }, lane): Feed[] => {
      const own = sources.filter((_, at) => at % lanes.length === lane);
      const places = new Int32Array(this.rows.paddedSize).map((_, place) => (place < own.length ? place : 0));
      return [...source.feeds(own.map(encoderSide)), [kept, places]];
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
    const fetched = this.network.graph.run(
      [...feeds, [this.count, Int32Array.of(count), []]],
      [...lanes.flatMap(({ best }) => [best.values, best.indices]), ...this.entries('step')],
    );
    const values = lanes.map((_, lane) => fetched[2 * lane]);
    const indices = lanes.map((_, lane) => fetched[2 * lane + 1]);
    return {
      logProbabilities: rows.gather(values, new Float32Array(lastIds.length * count)),
      tokens: rows.gather(indices, new Int32Array(lastIds.length * count)),
    };
  }

  private entries(name: keyof DecoderLane['entries']): Tensor[] {
    return this.lanes.map(({ entries }) => entries[name]);
  }
}
