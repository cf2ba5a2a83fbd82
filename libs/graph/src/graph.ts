import type { OpName } from './cuda-kernels.ts';
import { Session } from './session.ts';
import { dtypeOf, type Attribute, type DType, type NodeDefinition, type Shape, type Values } from './wire.ts';

/** This is one output of a node. It holds no values: those exist only while the graph runs. */
export interface Tensor<Type extends DType = 'float32'> {
  readonly graph: Graph;
  readonly node: string;
  readonly output: number;
  readonly dtype: Type;
  readonly inputs: readonly Tensor<DType>[];
}

export type IntTensor = Tensor<'int32'>;

/** A placeholder and its values for one run. Without a shape, the values are a vector. */
export type Feed =
  | readonly [placeholder: Tensor, values: Float32Array, shape?: Shape]
  | readonly [placeholder: IntTensor, values: Int32Array, shape?: Shape];

type Fetched<Fetches> = { [Index in keyof Fetches]: Fetches[Index] extends IntTensor ? Int32Array : Float32Array };

/** This is a TensorFlow graph under construction. Its first run loads it, and no node can be added after that. */
export class Graph implements Disposable {
  private readonly definitions: NodeDefinition[] = [];
  private readonly constants = new Map<string, Tensor<DType>>();
  private session: Session | undefined;

  /** Adds a node and returns its first output. It runs only once the nodes of `after` have. */
  op<Type extends DType>(
    op: OpName,
    dtype: Type,
    inputs: readonly Tensor<DType>[],
    attributes: Record<string, Attribute> = {},
    after: readonly Tensor<DType>[] = [],
  ): Tensor<Type> {
    if (this.session) throw new Error(`Cannot add ${op} to a graph that has already run.`);
    const name = `${op}_${this.definitions.length}`;
    const edges = [...inputs.map(nameOf), ...after.map(({ node }) => `^${node}`)];
    this.definitions.push({ name, op, inputs: edges, attributes });
    return { graph: this, node: name, output: 0, dtype, inputs };
  }

  placeholder<Type extends 'float32' | 'int32'>(dtype: Type, shape: Shape): Tensor<Type> {
    return this.op('Placeholder', dtype, [], { dtype: { type: dtype }, shape: { shape } });
  }

  constant(values: Float32Array, shape?: Shape): Tensor;
  constant(values: Int32Array, shape?: Shape): IntTensor;
  constant(values: Values, shape: Shape = [values.length]): Tensor<DType> {
    const dtype = dtypeOf(values);
    return this.op('Const', dtype, [], { dtype: { type: dtype }, value: { values, dimensions: shape } });
  }

  float(value: number): Tensor {
    return this.shared(`float ${value}`, () => this.constant(Float32Array.of(value), []));
  }

  /** Gives a scalar, or a vector such as a shape. */
  int(value: number | readonly number[]): IntTensor {
    return this.shared(`int ${JSON.stringify(value)}`, () =>
      typeof value === 'number' ? this.constant(Int32Array.of(value), []) : this.constant(Int32Array.from(value)),
    );
  }

  /** Something to fetch in order to run nodes that have no output, such as assignments. */
  group(nodes: readonly Tensor<DType>[]): Tensor {
    return this.op('Identity', 'float32', [this.float(0)], { T: { type: 'float32' } }, nodes);
  }

  /** Computes `fetches`, and only what they need. It blocks the thread. */
  run<const Fetches extends readonly (Tensor | IntTensor)[]>(
    feeds: readonly Feed[],
    fetches: Fetches,
  ): Fetched<Fetches> {
    this.session ??= new Session(this.definitions);
    const named = feeds.map(([tensor, values, shape = [values.length]]) => ({ name: nameOf(tensor), values, shape }));
    return this.session.run(named, fetches.map(nameOf)) as Fetched<Fetches>;
  }

  [Symbol.dispose](): void {
    this.session?.close();
    this.session = undefined;
  }

  private shared<Type extends DType>(key: string, make: () => Tensor<Type>): Tensor<Type> {
    if (!this.constants.has(key)) this.constants.set(key, make());
    return this.constants.get(key) as Tensor<Type>;
  }
}

/** Gives another output of the node that made `tensor`. */
export function outputOf<Type extends DType>(tensor: Tensor<DType>, output: number, dtype: Type): Tensor<Type> {
  return { ...tensor, output, dtype };
}

function nameOf({ node, output }: Tensor<DType>): string {
  return `${node}:${output}`;
}
