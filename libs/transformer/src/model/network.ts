import { Activation, type Architecture } from '@macaronic/contracts';
import {
  activations,
  Graph,
  layers,
  VariableSet,
  type Dropout,
  type Engine,
  type IntTensor,
  type Precision,
  type Tensor,
} from '@macaronic/graph';
import { biasForOffsets, type Side } from './distances.ts';
import {
  LANGUAGE_TABLE,
  OUTPUT_BIAS,
  OUTPUT_TABLE,
  parameterShapes,
  TOKEN_TABLE,
  type ModelSize,
} from './parameters.ts';
import { headSizeOf, isPreNorm, traitsOf, type Traits } from './traits.ts';

/** The tokens of many sentences lie end to end, with no padding between them. */
export interface Tokens {
  /** [tokens] */
  readonly ids: IntTensor;
  /** [tokens] */
  readonly positions: IntTensor;
}

/**
 * Computes the named attention, from its queries and the input that they were projected from to the mixed values, all
 * [tokens, width]. Training and cached decoding differ only in this.
 */
export type Attend = (name: string, queries: Tensor, input: Tensor) => Tensor;

const NO_DROPOUT: Dropout = (x) => x;

const ACTIVATIONS: Record<Activation, (x: Tensor) => Tensor> = {
  [Activation.UNSPECIFIED]: activations.relu,
  [Activation.GELU]: activations.gelu,
  [Activation.GELU_TANH]: activations.geluTanh,
  [Activation.SWISH]: activations.swish,
};

/** This holds a Transformer's parameters in a graph, and gives the functions that they define. */
export class Network implements Disposable {
  readonly graph: Graph;
  readonly architecture: Architecture;
  readonly parameters: VariableSet;
  readonly headSize: number;
  /** On a processor, TensorFlow multiplies attention's many small matrices faster in float32. */
  readonly attentionPrecision: Precision;
  private readonly traits: Traits;

  constructor(
    readonly size: ModelSize,
    readonly precision: Precision,
    engine?: Engine,
  ) {
    this.graph = new Graph(engine);
    this.attentionPrecision = this.graph.engine.compilesShapes ? precision : 'float32';
    this.architecture = size.architecture;
    this.headSize = headSizeOf(size.architecture);
    this.traits = traitsOf(size.architecture);
    this.parameters = new VariableSet(this.graph, parameterShapes(size));
  }

  /** [vocabulary, width]: most models' output layer is their embeddings. */
  get outputTable(): Tensor {
    return this.parameter(this.architecture.design?.ownOutputTable ? OUTPUT_TABLE : TOKEN_TABLE);
  }

  /** [vocabulary] */
  get outputBias(): Tensor | undefined {
    return this.traits.hasOutputBias ? this.parameter(OUTPUT_BIAS) : undefined;
  }

  /** Gives self-attention's bias for how far each key lies after its query, if there is one. [...any] → [...any, heads] */
  distanceBias(side: Side, offsets: () => Tensor): Tensor | undefined {
    const { design } = this.architecture;
    if (!design || this.traits.positions !== 'distances') return undefined;
    return biasForOffsets(this.parameter(`${side}.embed_distances.weight`), offsets(), side, design);
  }

  /** → [tokens, width] */
  encode(tokens: Tokens, attend: Attend, dropout = NO_DROPOUT): Tensor {
    const embedded = this.embed('encoder', tokens, []);
    return this.stack('encoder', this.architecture.encoderLayers, embedded, { self_attn: attend }, dropout);
  }

  /** languages [tokens] → [tokens, width] */
  decode(tokens: Tokens, languages: IntTensor, self: Attend, cross: Attend, dropout = NO_DROPOUT): Tensor {
    const vectors = this.architecture.design ? [] : [layers.lookUp(this.parameter(LANGUAGE_TABLE), languages)];
    const embedded = this.embed('decoder', tokens, vectors);
    const attentions = { self_attn: self, encoder_attn: cross };
    return this.stack('decoder', this.architecture.decoderLayers, embedded, attentions, dropout);
  }

  /** x [tokens, width] → both [tokens, width] */
  keysAndValues(attention: string, x: Tensor): [keys: Tensor, values: Tensor] {
    return [this.linear(`${attention}.k_proj`, x), this.linear(`${attention}.v_proj`, x)];
  }

  [Symbol.dispose](): void {
    this.graph[Symbol.dispose]();
  }

  private embed(side: Side, { ids, positions }: Tokens, extra: Tensor[]): Tensor {
    const { width, design } = this.architecture;
    const rows = layers.lookUp(this.parameter(TOKEN_TABLE), ids);
    const tokens = design?.unscaledEmbeddings ? rows : layers.scale(rows, Math.sqrt(width));
    const places =
      this.traits.positions === 'distances'
        ? []
        : [layers.lookUp(this.parameter(`${side}.embed_positions.weight`), positions)];
    const embedded = layers.total(tokens, ...places, ...extra);
    return this.traits.normsEmbeddings ? this.norm(`${side}.layernorm_embedding`, embedded) : embedded;
  }

  private stack(
    side: Side,
    depth: number,
    input: Tensor,
    attentions: Record<string, Attend>,
    dropout: Dropout,
  ): Tensor {
    const preNorm = isPreNorm(this.architecture);
    const residual = (x: Tensor, norm: string, block: (x: Tensor) => Tensor): Tensor =>
      preNorm
        ? layers.total(x, dropout(block(this.norm(norm, x))))
        : this.norm(norm, layers.total(x, dropout(block(x))));

    let state = dropout(input);
    for (let index = 0; index < depth; index++) {
      const layer = `${side}.layers.${index}`;
      for (const [kind, attend] of Object.entries(attentions)) {
        const name = `${layer}.${kind}`;
        state = residual(state, `${name}_layer_norm`, (x) =>
          this.linear(`${name}.out_proj`, attend(name, this.linear(`${name}.q_proj`, x), x)),
        );
      }
      state = residual(state, `${layer}.final_layer_norm`, (x) => this.feedForward(layer, x));
    }
    return preNorm ? this.norm(`${side}.layer_norm`, state) : state;
  }

  private feedForward(layer: string, x: Tensor): Tensor {
    const { activation = Activation.UNSPECIFIED, gated } = this.architecture.design ?? {};
    const active = ACTIVATIONS[activation](this.linear(`${layer}.fc1`, x));
    return this.linear(`${layer}.fc2`, gated ? layers.product(active, this.linear(`${layer}.fc1_linear`, x)) : active);
  }

  private linear(name: string, x: Tensor): Tensor {
    const bias = this.traits.hasBiases ? this.parameter(`${name}.bias`) : undefined;
    return layers.linear(x, this.parameter(`${name}.weight`), bias, this.precision);
  }

  private norm(name: string, x: Tensor): Tensor {
    const gain = this.parameter(`${name}.weight`);
    return this.traits.hasBiases ? layers.layerNorm(x, gain, this.parameter(`${name}.bias`)) : layers.rmsNorm(x, gain);
  }

  private parameter(name: string): Tensor {
    return this.parameters.get(name).value;
  }
}
