import { layers, ops, Variable, type Feed, type IntTensor, type Tensor } from '@macaronic/graph';
import { SPECIAL } from '@macaronic/subword';
import type { Attend, Network } from './network.ts';
import { PackedSide } from './packed-side.ts';
import type { Continuations, StepDecoder } from './search.ts';
import { encoderSide, positionsFrom } from './sequences.ts';

/** Decodes a token at a time. The keys and values of the source and of earlier tokens stay on the device. */
export class CachedDecoder implements StepDecoder {
  private readonly source: PackedSide;
  /** [sentences]: the rows of the source's caches that are still being translated. */
  private readonly kept: IntTensor;
  /** [hypotheses] each. */
  private readonly inputs: Record<'ids' | 'positions' | 'languages' | 'parents', IntTensor>;
  private readonly count: IntTensor;
  private readonly best: { values: Tensor; indices: IntTensor };
  private readonly entries: Record<'start' | 'keep' | 'step', Tensor>;
  private language = 0;
  private position = 0;

  constructor(private readonly network: Network) {
    const { graph, headSize } = network;
    const { heads, width } = network.architecture;
    const vector = (): IntTensor => graph.placeholder('int32', [-1]);
    const source = (this.source = new PackedSide(network));
    this.kept = vector();
    this.inputs = { ids: vector(), positions: vector(), languages: vector(), parents: vector() };
    this.count = graph.placeholder('int32', []);
    const states = network.encode(source, source.attention(source.paddingBias));
    const [atStart, atKeep, atStep]: ReturnType<Variable['assign']>[][] = [[], [], []];

    const sourceCache = (name: string, value: Tensor): Tensor => {
      const cache = new Variable(graph, name);
      atStart.push(cache.assign(ops.gather(value, this.kept)));
      atKeep.push(cache.assign(ops.gather(cache.value, this.kept)));
      return cache.value;
    };
    const bias = sourceCache('source.bias', source.paddingBias);
    // A sentence's hypotheses are the queries of one attention, so its keys and values are not repeated for each.
    const cross: Attend = (name, queries) => {
      const projected = network.keysAndValues(name, states);
      const [keys, values] = projected.map((x, index) => sourceCache(`${name}.cache.${index}`, source.toGrid(x)));
      const grid = ops.transpose(ops.reshape(queries, [ops.sizeOf(bias, 0), -1, heads, headSize]), [0, 2, 1, 3]);
      return ops.reshape(ops.transpose(layers.attention(grid, keys, values, headSize, bias), [0, 2, 1, 3]), [
        -1,
        width,
      ]);
    };

    const splitHeads = (x: Tensor): Tensor => ops.reshape(x, [-1, heads, 1, headSize]);
    const empty = ops.fill(graph.float(0), [ops.sizeOf(this.kept, 0), heads, 0, headSize]);
    const self: Attend = (name, queries, input) => {
      const [keys, values] = network.keysAndValues(name, input).map((latest, index) => {
        // [hypotheses, heads, tokens so far, headSize]
        const cache = new Variable(graph, `${name}.cache.${index}`);
        const extended = ops.concat([ops.gather(cache.value, this.inputs.parents), splitHeads(latest)], 2);
        atStart.push(cache.assign(empty));
        atStep.push(cache.assign(extended));
        return extended;
      });
      return ops.reshape(layers.attention(splitHeads(queries), keys, values, headSize), [-1, width]);
    };

    const hidden = network.decode(this.inputs, this.inputs.languages, self, cross);
    const logits = ops.matMul(hidden, network.tokenTable, { transposeB: true, precision: network.precision });
    const banned = new Float32Array(network.size.vocabulary);
    for (const id of [SPECIAL.pad, SPECIAL.start, SPECIAL.mask]) banned[id] = -1e9;
    this.best = ops.topK(ops.logSoftmax(ops.addToRows(logits, graph.constant(banned))), this.count);
    this.entries = { start: graph.group(atStart), keep: graph.group(atKeep), step: graph.group(atStep) };
  }

  start(sources: readonly ArrayLike<number>[], language: number): void {
    this.language = language;
    this.position = 0;
    const feeds: Feed[] = [
      ...this.source.feeds(sources.map(encoderSide)),
      [this.kept, positionsFrom(0, sources.length)],
    ];
    this.network.graph.run(feeds, [this.entries.start]);
  }

  keep(sentences: Int32Array): void {
    this.network.graph.run([[this.kept, sentences]], [this.entries.keep]);
  }

  step(ids: Int32Array, parents: Int32Array, count: number): Continuations {
    const feeds: Feed[] = [
      [this.inputs.ids, ids],
      [this.inputs.parents, parents],
      [this.inputs.positions, new Int32Array(ids.length).fill(this.position++)],
      [this.inputs.languages, new Int32Array(ids.length).fill(this.language)],
      [this.count, Int32Array.of(count), []],
    ];
    const [logProbabilities, tokens] = this.network.graph.run(feeds, [
      this.best.values,
      this.best.indices,
      this.entries.step,
    ]);
    return { logProbabilities, tokens };
  }
}
