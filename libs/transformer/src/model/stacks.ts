import { Activation, type Architecture } from '@macaronic/contracts';
import { activations, layers, type Dropout, type IntTensor, type Tensor, type VariableSet } from '@macaronic/graph';
import type { Side } from './distances.ts';
import { LANGUAGE_TABLE, TOKEN_TABLE } from './parameters.ts';
import { isPreNorm, traitsOf, type Traits } from './traits.ts';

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

/** The stacks are built from these. Training needs their gradients, and decoding may have faster ones without. */
export interface Arithmetic {
  readonly total: (...terms: Tensor[]) => Tensor;
  readonly relu: (x: Tensor) => Tensor;
  readonly linear: (x: Tensor, weight: Tensor, bias?: Tensor) => Tensor;
  readonly layerNorm: (x: Tensor, gain: Tensor, bias: Tensor) => Tensor;
  readonly rmsNorm: (x: Tensor, gain: Tensor) => Tensor;
}

const NO_DROPOUT: Dropout = (x) => x;

const SMOOTH_ACTIVATIONS: Partial<Record<Activation, (x: Tensor) => Tensor>> = {
  [Activation.GELU]: activations.gelu,
  [Activation.GELU_TANH]: activations.geluTanh,
  [Activation.SWISH]: activations.swish,
};

/** These are a Transformer's encoder and decoder, as functions of its parameters. */
export class Stacks {
  private readonly traits: Traits;

  constructor(
    private readonly architecture: Architecture,
    private readonly parameters: VariableSet,
    private readonly arithmetic: Arithmetic,
  ) {
    this.traits = traitsOf(architecture);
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

  private embed(side: Side, { ids, positions }: Tokens, extra: Tensor[]): Tensor {
    const { width, design } = this.architecture;
    const rows = layers.lookUp(this.parameter(TOKEN_TABLE), ids);
    const tokens = design?.unscaledEmbeddings ? rows : layers.scale(rows, Math.sqrt(width));
    const places =
      this.traits.positions === 'distances'
        ? []
        : [layers.lookUp(this.parameter(`${side}.embed_positions.weight`), positions)];
    const embedded = this.arithmetic.total(tokens, ...places, ...extra);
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
        ? this.arithmetic.total(x, dropout(block(this.norm(norm, x))))
        : this.norm(norm, this.arithmetic.total(x, dropout(block(x))));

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
    const activate = SMOOTH_ACTIVATIONS[activation] ?? this.arithmetic.relu;
    const active = activate(this.linear(`${layer}.fc1`, x));
    return this.linear(`${layer}.fc2`, gated ? layers.product(active, this.linear(`${layer}.fc1_linear`, x)) : active);
  }

  private linear(name: string, x: Tensor): Tensor {
    const bias = this.traits.hasBiases ? this.parameter(`${name}.bias`) : undefined;
    return this.arithmetic.linear(x, this.parameter(`${name}.weight`), bias);
  }

  private norm(name: string, x: Tensor): Tensor {
    const gain = this.parameter(`${name}.weight`);
    return this.traits.hasBiases
      ? this.arithmetic.layerNorm(x, gain, this.parameter(`${name}.bias`))
      : this.arithmetic.rmsNorm(x, gain);
  }

  private parameter(name: string): Tensor {
    return this.parameters.get(name).value;
  }
}
