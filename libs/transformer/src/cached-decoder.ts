import { layers, ops, Variable, type Feed, type IntTensor, type Tensor } from '@macaronic/graph';
import { DecoderRows } from './decoder-rows.ts';
import { chunkSizes, likeliestTokens } from './likeliest-tokens.ts';
import type { Attend, Network } from './network.ts';
import { PackedSide } from './packed-side.ts';
import type { Continuations, StepDecoder } from './search.ts';
import { encoderSide, positionsFrom } from './sequences.ts';

/** Of the sources' padded length, which keeps the shapes few. */
const LENGTH_MULTIPLE = 4;

/** Decodes a token at a time. The keys and values of the source and of earlier tokens stay on the device. */
export class CachedDecoder implements StepDecoder {
  private readonly source: PackedSide;
  /** [sentences]: the rows of the source's caches that are still being translated. */
  private readonly kept: IntTensor;
  /** [hypotheses] each. */
  private readonly inputs: Record<'ids' | 'positions' | 'languages' | 'parents', IntTensor>;
  private readonly count: IntTensor;
  private readonly chunkSizes: IntTensor;
  private readonly best: { values: Tensor; indices: IntTensor };
  private readonly entries: Record<'start' | 'keep' | 'step', Tensor>;
  private rows = new DecoderRows(1);
  private language = 0;
  private position = 0;

  constructor(private readonly network: Network) {
    const { graph, headSize } = network;
    const { heads, width } = network.architecture;
    const vector = (): IntTensor => graph.placeholder('int32', [-1]);
    const source = (this.source = new PackedSide(network));
    this.kept = vector();
    this.chunkSizes = vector();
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

    const splitHeads = (x: Tensor): Tensor => ops.reshape(x, [1, -1, heads, headSize]);
    const empty = ops.fill(graph.float(0), [0, ops.sizeOf(this.kept, 0), heads, headSize]);
    const self: Attend = (name, queries, input) => {
      const [keys, values] = network.keysAndValues(name, input).map((latest, index) => {
        // [tokens so far, hypotheses, heads, headSize]
        const cache = new Variable(graph, `${name}.cache.${index}`);
        const extended = ops.concat([ops.gather(cache.value, this.inputs.parents, 1), splitHeads(latest)], 0);
        atStart.push(cache.assign(empty));
        atStep.push(cache.assign(extended));
        return extended;
      });
      return ops.reshape(attendOnce(splitHeads(ops.multiply(queries, headSize ** -0.5)), keys, values), [-1, width]);
    };

    const hidden = network.decode(this.inputs, this.inputs.languages, self, cross);
    this.best = likeliestTokens(network, hidden, this.chunkSizes, this.count);
    this.entries = { start: graph.group(atStart), keep: graph.group(atKeep), step: graph.group(atStep) };
  }

  start(sources: readonly ArrayLike<number>[], language: number): void {
    this.language = language;
    this.position = 0;
    this.rows = new DecoderRows(sources.length);
    const feeds: Feed[] = [
      ...this.source.feeds(sources.map(encoderSide), LENGTH_MULTIPLE),
      [this.kept, positionsFrom(0, this.rows.held).fill(0, sources.length)],
    ];
    this.network.graph.run(feeds, [this.entries.start]);
  }

  keep(sentences: Int32Array): void {
    const kept = this.rows.keep(sentences);
    if (kept) this.network.graph.run([[this.kept, kept]], [this.entries.keep]);
  }

  step(lastIds: Int32Array, lastParents: Int32Array, count: number): Continuations {
    const { ids, parents } = this.rows.spread(lastIds, lastParents);
    const feeds: Feed[] = [
      [this.inputs.ids, ids],
      [this.inputs.parents, parents],
      [this.inputs.positions, new Int32Array(ids.length).fill(this.position++)],
      [this.inputs.languages, new Int32Array(ids.length).fill(this.language)],
      [this.chunkSizes, chunkSizes(ids.length)],
      [this.count, Int32Array.of(count), []],
    ];
    const [logProbabilities, tokens] = this.network.graph.run(feeds, [
      this.best.values,
      this.best.indices,
      this.entries.step,
    ]);
    return { logProbabilities: this.rows.collect(logProbabilities, count), tokens: this.rows.collect(tokens, count) };
  }
}

/**
 * Attention for one query, in ops that compile no kernel, since every step has a new shape.
 * query [1, hypotheses, heads, size]; keys, values [tokens, hypotheses, heads, size] → [hypotheses, heads, size]
 */
function attendOnce(query: Tensor, keys: Tensor, values: Tensor): Tensor {
  const scores = ops.sum(ops.multiply(keys, query), 3, true);
  const weights = ops.exp(ops.subtract(scores, ops.max(scores, 0, true)));
  return ops.divide(ops.sum(ops.multiply(values, weights), 0), ops.sum(weights, 0));
}
