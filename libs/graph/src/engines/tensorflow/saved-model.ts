// TensorFlow's wire format: the few fields of saved_model.proto, graph.proto and their parts that we write.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { dtypeOf, nameOf, type Attribute, type DType, type GraphNode, type Shape } from '../../node.ts';

const DATA_TYPES: Record<DType, number> = { float32: 1, int32: 3, bfloat16: 14, resource: 20 };
const GRAPH_VERSION = 1100;
export const TAG = 'serve';

/** Writes one message's fields by number. */
class Fields {
  readonly writer = new BinaryWriter();

  integer(field: number, value: number): this {
    this.writer.tag(field, WireType.Varint).int64(value);
    return this;
  }

  bytes(field: number, value: string | Uint8Array): this {
    this.writer.tag(field, WireType.LengthDelimited).bytes(typeof value === 'string' ? Buffer.from(value) : value);
    return this;
  }

  message(field: number, write: () => unknown): this {
    this.writer.tag(field, WireType.LengthDelimited).fork();
    write();
    this.writer.join();
    return this;
  }
}

/** Gives a SavedModel with one meta graph and no saver. */
export function encodeSavedModel(nodes: readonly GraphNode[]): Uint8Array {
  const out = new Fields();
  out.integer(1, 1).message(2, () => {
    out.message(1, () => out.bytes(4, TAG));
    out.message(2, () => {
      for (const node of nodes) out.message(1, () => writeNode(out, node));
      out.message(4, () => out.integer(1, GRAPH_VERSION));
    });
  });
  return out.writer.finish();
}

function writeNode(out: Fields, node: GraphNode): void {
  out.bytes(1, node.name).bytes(2, node.op);
  for (const input of node.inputs) out.bytes(3, nameOf(input));
  for (const earlier of node.after) out.bytes(3, `^${earlier.node}`);
  for (const [key, value] of Object.entries(node.attributes)) {
    out.message(5, () => out.bytes(1, key).message(2, () => writeAttribute(out, value)));
  }
}

function writeAttribute(out: Fields, value: Attribute): Fields {
  if (typeof value === 'string') return out.bytes(2, value);
  if (typeof value === 'number') return out.integer(3, value);
  if (typeof value === 'boolean') return out.integer(5, Number(value));
  if ('type' in value) return out.integer(6, DATA_TYPES[value.type]);
  if ('shape' in value) return out.message(7, () => writeShape(out, value.shape));
  const { values, dimensions } = value;
  return out.message(8, () => {
    out.integer(1, DATA_TYPES[dtypeOf(values)]).message(2, () => writeShape(out, dimensions));
    out.bytes(4, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  });
}

function writeShape(out: Fields, shape: Shape): void {
  for (const size of shape) out.message(2, () => out.integer(1, size));
}
