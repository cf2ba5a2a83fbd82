import { fused, type IntTensor, type Tensor } from '@macaronic/graph';
import type { Side } from '../../model/distances.ts';
import type { Network } from '../../model/network.ts';
import { Stacks, type Attend } from '../../model/stacks.ts';
import type { Cache } from './cache.ts';

/** Each of these is [tokens], but for spans, which are [tokens, 2]. A token's keys go in its row of a cache. */
export const SOURCE_INPUTS = ['ids', 'positions', 'rows', 'spans'] as const;
export const STEP_INPUTS = [...SOURCE_INPUTS, 'languages', 'sourceSpans'] as const;

export type SourceInput = (typeof SOURCE_INPUTS)[number];
export type StepInput = (typeof STEP_INPUTS)[number];

/** Every lane of a decoder reads these. */
export interface Shared {
  readonly sources: Cache;
  readonly written: Cache;
  /** [hypotheses × length]: the row of `written` that holds each token of each hypothesis. */
  readonly ancestry: IntTensor;
  readonly count: IntTensor;
  /** [vocabulary] */
  readonly outputBias: Tensor;
}

/** This graph encodes some of a batch's sources, and takes a step for some of its hypotheses. */
export class Lane {
  readonly source: Record<SourceInput, IntTensor>;
  readonly step: Record<StepInput, IntTensor>;
  /** Running this puts the sources' keys and values in their cache. */
  readonly encoded: Tensor;
  /** A step gives the top k tokens of each hypothesis, as [hypotheses, count]. */
  readonly best: { values: Tensor; indices: IntTensor };

  constructor(network: Network, { sources, written, ancestry, count, outputBias }: Shared) {
    const { graph, architecture } = network;
    const stacks = new Stacks(architecture, network.parameters, fused);
    const placeholders = <Name extends StepInput>(names: readonly Name[]): Record<Name, IntTensor> =>
      Object.fromEntries(
        names.map((name) => [name, graph.placeholder('int32', /spans/i.test(name) ? [-1, 2] : [-1])]),
      ) as Record<Name, IntTensor>;
    const source = placeholders(SOURCE_INPUTS);
    const step = placeholders(STEP_INPUTS);
    const noBias = graph.constant(new Float32Array(architecture.heads), [1, architecture.heads]);
    const [encoderBias, decoderBias] = (['encoder', 'decoder'] as const).map(
      (side) => biasesOf(network, side) ?? noBias,
    );

    const states = stacks.encode(source, (name, queries, input) =>
      fused.attention(queries, ...stacks.keysAndValues(name, input), {
        spans: source.spans,
        positions: source.positions,
        byDistance: encoderBias,
      }),
    );
    const stored: Tensor[] = [];
    const cross: Attend = (name, queries) => {
      stored.push(...sources.write(name, source.rows, stacks.keysAndValues(name, states)));
      const [keys, values] = sources.of(name);
      return fused.attention(queries, keys, values, {
        spans: step.sourceSpans,
        positions: step.positions,
        byDistance: noBias,
      });
    };
    const self: Attend = (name, queries, input) => {
      const [keys, values] = written.write(name, step.rows, stacks.keysAndValues(name, input));
      return fused.attention(queries, keys, values, { ...step, rows: ancestry, byDistance: decoderBias });
    };
    const hidden = stacks.decode(step, step.languages, self, cross);

    this.source = source;
    this.step = step;
    this.encoded = graph.group(stored);
    this.best = fused.bestOutputs(hidden, network.outputTable, outputBias, count);
  }
}

/** Gives [2 × reach + 1, heads], if the network has a bias for each distance. */
function biasesOf(network: Network, side: Side): Tensor | undefined {
  const reach = network.architecture.design?.maxDistance ?? 0;
  const offsets = Float32Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  return network.distanceBias(side, () => network.graph.constant(offsets));
}
