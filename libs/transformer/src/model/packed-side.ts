import type { EncoderSide, Sequence } from '@macaronic/formats';
import { layers, ops, withGradient, type Feed, type IntTensor, type Shape, type Tensor } from '@macaronic/graph';
import type { Attend, Network, Tokens } from './network.ts';

/** Token counts are rounded up to this, so that the loss splits evenly and few kernels are compiled. */
const TOKEN_MULTIPLE = 32;
/**
 * Attention's rows and length are rounded up to this: a kernel is kept for each shape, so memory grows with their
 * number.
 */
const GRID_MULTIPLE = 4;
const HIDDEN = -1e9;

/** Rounds a number of tokens up, and always leaves room for at least one filler token. */
export function paddedLength(tokens: number): number {
  return Math.ceil((tokens + 1) / TOKEN_MULTIPLE) * TOKEN_MULTIPLE;
}

/** Writes rows end to end, from the start of `values`. */
export function packInto<Values extends Int32Array | Float32Array>(values: Values, rows: ArrayLike<number>[]): Values {
  let offset = 0;
  for (const row of rows) {
    values.set(row, offset);
    offset += row.length;
  }
  return values;
}

function gridOf(sequences: readonly Sequence[]): [rows: number, length: number] {
  const longest = sequences.reduce((most, { ids }) => Math.max(most, ids.length), 1);
  const roundUp = (size: number): number => Math.ceil(size / GRID_MULTIPLE) * GRID_MULTIPLE;
  return [roundUp(sequences.length + 1), roundUp(longest)];
}

/**
 * This is one side of a batch. Its tokens stay packed everywhere but in attention, where one gather both pads them into
 * a grid and splits the heads. The grid has a spare last row: filler tokens live there, and every empty cell reads a
 * filler token. No gradient reaches either, so the gradient of each gather is the other one.
 */
export class PackedSide implements Tokens {
  readonly ids: IntTensor;
  readonly positions: IntTensor;
  /** [rows, 1, 1, length]: hides the empty cells. */
  readonly paddingBias: Tensor;
  /** [rows, length]: each cell's token. */
  private readonly tokenOfCell: IntTensor;
  /** [tokens]: where each token's first head is in the flattened [rows, heads, length]. */
  private readonly cellOfToken: IntTensor;
  private readonly toGridIndex: IntTensor;
  private readonly toTokensIndex: IntTensor;

  constructor(private readonly network: Network) {
    const { graph, architecture } = network;
    this.ids = graph.placeholder('int32', [-1]);
    this.positions = graph.placeholder('int32', [-1]);
    this.cellOfToken = graph.placeholder('int32', [-1]);
    this.tokenOfCell = graph.placeholder('int32', [-1, -1]);
    this.paddingBias = graph.placeholder('float32', [-1, 1, 1, -1]);
    const heads = ops.range(graph.int(architecture.heads));
    const firstHeads = ops.expand(ops.multiply(this.tokenOfCell, architecture.heads), 1);
    this.toGridIndex = ops.add(firstHeads, ops.expand(heads, 1));
    this.toTokensIndex = ops.add(ops.expand(this.cellOfToken, 1), ops.multiply(heads, ops.sizeOf(this.tokenOfCell, 1)));
  }

  /** [tokens, width] → [rows, heads, length, headSize] */
  toGrid(x: Tensor): Tensor {
    return withGradient(this.gatherGrid(x), [x], (gradient) => [this.gatherTokens(gradient)]);
  }

  /** Gives attention from this side to `memory` on another, or else to itself. */
  attention(bias: Tensor, memory?: { side: PackedSide; states: Tensor }): Attend {
    return (name, queries, input) => {
      const projected = this.network.keysAndValues(name, memory?.states ?? input);
      const [keys, values] = projected.map((x) => (memory?.side ?? this).toGrid(x));
      const mixed = layers.attention(this.toGrid(queries), keys, values, this.network.headSize, bias);
      return withGradient(this.gatherTokens(mixed), [mixed], (gradient) => [this.gatherGrid(gradient)]);
    };
  }

  /** [length, length]: hides later tokens, and with them the empty cells. */
  causalBias(): Tensor {
    const places = ops.cast(ops.range(ops.sizeOf(this.tokenOfCell, 1)), 'float32');
    return ops.multiply(ops.relu(ops.subtract(places, ops.expand(places, 1))), HIDDEN);
  }

  /** Gives values for a bias like `paddingBias` that also hides the given indices of each sequence. */
  static biasHiding(sequences: readonly EncoderSide[]): [values: Float32Array, shape: Shape] {
    const [rows, length] = gridOf(sequences);
    const values = new Float32Array(rows * length).fill(HIDDEN);
    sequences.forEach(({ ids, hidden = [] }, row) => {
      values.fill(0, row * length, row * length + ids.length);
      for (let index = 0; index < hidden.length; index++) values[row * length + hidden[index]] = HIDDEN;
    });
    return [values, [rows, 1, 1, length]];
  }

  feeds(sequences: readonly Sequence[]): Feed[] {
    const { heads } = this.network.architecture;
    const [rows, length] = gridOf(sequences);
    const tokens = paddedLength(sequences.reduce((sum, { ids }) => sum + ids.length, 0));
    const tokenOfCell = new Int32Array(rows * length).fill(tokens - 1);
    const cellOfToken = new Int32Array(tokens).fill((rows - 1) * heads * length);
    const paddingBias = new Float32Array(rows * length).fill(HIDDEN);
    let token = 0;
    sequences.forEach(({ ids }, row) => {
      for (let column = 0; column < ids.length; column++, token++) {
        tokenOfCell[row * length + column] = token;
        cellOfToken[token] = row * heads * length + column;
        paddingBias[row * length + column] = 0;
      }
    });
    const packed = (key: keyof Sequence): Int32Array =>
      packInto(
        new Int32Array(tokens),
        sequences.map((sequence) => sequence[key]),
      );
    return [
      [this.ids, packed('ids')],
      [this.positions, packed('positions')],
      [this.cellOfToken, cellOfToken],
      [this.tokenOfCell, tokenOfCell, [rows, length]],
      [this.paddingBias, paddingBias, [rows, 1, 1, length]],
    ];
  }

  private gatherGrid(x: Tensor): Tensor {
    return ops.gather(ops.reshape(x, [-1, this.network.headSize]), this.toGridIndex);
  }

  private gatherTokens(grid: Tensor): Tensor {
    const heads = ops.gather(ops.reshape(grid, [-1, this.network.headSize]), this.toTokensIndex);
    return ops.reshape(heads, [-1, this.network.architecture.width]);
  }
}
