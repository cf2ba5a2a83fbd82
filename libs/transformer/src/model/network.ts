import { NormLayout, type Architecture } from '@macaronic/contracts';
import {
  Graph,
  layers,
  VariableSet,
  type Dropout,
  type Engine,
  type IntTensor,
  type Precision,
  type Tensor,
} from '@macaronic/graph';
import { LANGUAGE_TABLE, parameterShapes, TOKEN_TABLE, type ModelSize } from './parameters.ts';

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

/** This holds a Transformer's parameters in a graph, and gives the functions that they define. */
export class Network implements Disposable {
  readonly graph: Graph;
  readonly architecture: Architecture;
  readonly parameters: VariableSet;
  readonly headSize: number;
  /** On a processor, TensorFlow multiplies attention's many small matrices faster in float32. */
  readonly attentionPrecision: Precision;

  constructor(
    readonly size: ModelSize,
    readonly precision: Precision,
    engine?: Engine,
  ) {
    this.graph = new Graph(engine);
    this.attentionPrecision = this.graph.engine.compilesShapes ? precision : 'float32';
    this.architecture = size.architecture;
    this.headSize = size.architecture.width / size.architecture.heads;
    this.parameters = new VariableSet(this.graph, parameterShapes(size));
  }

  /** [vocabulary, width]: the embeddings of both sides, and the output layer. */
  get tokenTable(): Tensor {
    return this.parameter(TOKEN_TABLE);
  }

  /** → [tokens, width] */
  encode(tokens: Tokens, attend: Attend, dropout = NO_DROPOUT): Tensor {
    const embedded = this.embed('encoder', tokens, []);
    return this.stack('encoder', this.architecture.encoderLayers, embedded, { self_attn: attend }, dropout);
  }

  /** languages [tokens] → [tokens, width] */
  decode(tokens: Tokens, languages: IntTensor, self: Attend, cross: Attend, dropout = NO_DROPOUT): Tensor {
    const embedded = this.embed('decoder', tokens, [layers.lookUp(this.parameter(LANGUAGE_TABLE), languages)]);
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

  private embed(side: string, { ids, positions }: Tokens, extra: Tensor[]): Tensor {
    const tokens = layers.scale(layers.lookUp(this.tokenTable, ids), Math.sqrt(this.architecture.width));
    const places = layers.lookUp(this.parameter(`${side}.embed_positions.weight`), positions);
    return this.norm(`${side}.layernorm_embedding`, layers.total(tokens, places, ...extra));
  }

  private stack(
    side: string,
    depth: number,
    input: Tensor,
    attentions: Record<string, Attend>,
    dropout: Dropout,
  ): Tensor {
    const preNorm = this.architecture.norm === NormLayout.PRE;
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
      state = residual(state, `${layer}.final_layer_norm`, (x) =>
        this.linear(`${layer}.fc2`, layers.relu(this.linear(`${layer}.fc1`, x))),
      );
    }
    return preNorm ? this.norm(`${side}.layer_norm`, state) : state;
  }

  private linear(name: string, x: Tensor): Tensor {
    return layers.linear(x, this.parameter(`${name}.weight`), this.parameter(`${name}.bias`), this.precision);
  }

  private norm(name: string, x: Tensor): Tensor {
    return layers.layerNorm(x, this.parameter(`${name}.weight`), this.parameter(`${name}.bias`));
  }

  private parameter(name: string): Tensor {
    return this.parameters.get(name).value;
  }
}
