import type { Example } from '@macaronic/formats';
import { createDropout, crossEntropy, layers, type Feed, type IntTensor, type Tensor } from '@macaronic/graph';
import type { Random } from '@macaronic/random';
import { sampleCandidates } from './candidates.ts';
import type { Network } from './network.ts';
import { PackedSide, packInto, paddedLength } from './packed-side.ts';

const LOSS_CHUNKS = 4;

export interface LossSettings {
  readonly dropout: number;
  readonly labelSmoothing: number;
  /** How many tokens beside the batch's targets the softmax samples. Zero for the whole vocabulary. */
  readonly softmaxSamples: number;
}

export function countTargets(examples: readonly Example[]): number {
  return examples.reduce((sum, { decoder }) => sum + decoder.targets.length, 0);
}

/** The forward pass of one batch of examples, up to its loss. */
export class BatchLoss {
  /** What training minimises. */
  readonly loss: Tensor;
  /** The negative log-likelihood, without smoothing. */
  readonly surprise: Tensor;
  private readonly encoder: PackedSide;
  private readonly decoder: PackedSide;
  private readonly languages: IntTensor;
  private readonly targets: IntTensor;
  private readonly weights: Tensor;
  private readonly seed: IntTensor;
  private readonly candidates?: { readonly ids: IntTensor; readonly multiplicities: Tensor };

  constructor(
    private readonly network: Network,
    private readonly settings: LossSettings,
  ) {
    const { graph, tokenTable } = network;
    const encoder = (this.encoder = new PackedSide(network));
    const decoder = (this.decoder = new PackedSide(network));
    this.languages = graph.placeholder('int32', [-1]);
    this.targets = graph.placeholder('int32', [-1]);
    this.weights = graph.placeholder('float32', [-1]);
    this.seed = graph.placeholder('int32', [2]);
    if (settings.softmaxSamples > 0) {
      this.candidates = { ids: graph.placeholder('int32', [-1]), multiplicities: graph.placeholder('float32', [-1]) };
    }

    const dropout = createDropout(settings.dropout, network.architecture.width, this.seed);
    const states = network.encode(encoder, encoder.attention(encoder.paddingBias), dropout);
    const self = decoder.attention(decoder.causalBias());
    const cross = decoder.attention(encoder.paddingBias, { side: encoder, states });
    ({ loss: this.loss, surprise: this.surprise } = crossEntropy({
      hidden: network.decode(decoder, this.languages, self, cross, dropout),
      table: this.candidates ? layers.lookUp(tokenTable, this.candidates.ids) : tokenTable,
      multiplicities: this.candidates?.multiplicities,
      targets: this.targets,
      weights: this.weights,
      smoothing: settings.labelSmoothing,
      chunks: LOSS_CHUNKS,
      precision: network.precision,
    }));
  }

  /** Each target counts `weight` times. */
  feeds(examples: readonly Example[], weight: number, random: Random): Feed[] {
    const sides = examples.map(({ decoder }) => decoder);
    const count = countTargets(examples);
    const tokens = paddedLength(count);
    const languages = sides.map(({ ids, language }) => new Array<number>(ids.length).fill(language));
    const targets = sides.map((side) => side.targets);
    return [
      ...this.encoder.feeds(examples.map(({ encoder }) => encoder)),
      ...this.decoder.feeds(sides),
      ...this.targetFeeds(packInto(new Int32Array(tokens), targets), random),
      [this.languages, packInto(new Int32Array(tokens), languages)],
      [this.weights, new Float32Array(tokens).fill(weight, 0, count)],
      [this.seed, Int32Array.of(random.uint32(), random.uint32())],
    ];
  }

  private targetFeeds(targets: Int32Array, random: Random): Feed[] {
    if (!this.candidates) return [[this.targets, targets]];
    const sample = sampleCandidates(targets, this.network.size.vocabulary, this.settings.softmaxSamples, random);
    return [
      [this.targets, sample.targets],
      [this.candidates.ids, sample.ids],
      [this.candidates.multiplicities, sample.multiplicities],
    ];
  }
}
