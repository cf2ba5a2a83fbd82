import type { Tensor } from './graph.ts';
import { addAll } from './ops.ts';
import type { DType } from './wire.ts';

interface Rule {
  readonly inputs: readonly Tensor[];
  /** From the gradient of the output to those of the inputs. */
  readonly backward: (gradient: Tensor) => readonly Tensor[];
}

const rules = new WeakMap<Tensor<DType>, Rule>();

/** Declares `output` a function of `inputs` with the given gradient, whatever ops it was computed with. */
export function withGradient(output: Tensor, inputs: Rule['inputs'], backward: Rule['backward']): Tensor {
  rules.set(output, { inputs, backward });
  return output;
}

/** Adds the nodes for the gradient of the scalar `loss` with respect to each of `sources`. */
export function gradients(loss: Tensor, sources: readonly Tensor[]): Tensor[] {
  const parts = new Map<Tensor<DType>, Tensor[]>([[loss, [loss.graph.float(1)]]]);
  for (const tensor of between(sources, loss).reverse()) {
    const rule = rules.get(tensor);
    if (!rule) throw new Error(`${tensor.node} depends on a parameter, but has no gradient.`);
    rule.backward(addAll(parts.get(tensor) ?? [])).forEach((gradient, index) => {
      const input = rule.inputs[index];
      parts.set(input, [...(parts.get(input) ?? []), gradient]);
    });
  }
  return sources.map((source) => {
    const sourceParts = parts.get(source);
    if (!sourceParts) throw new Error(`The loss does not depend on ${source.node}.`);
    return addAll(sourceParts);
  });
}

/** The tensors on a path from one of `sources` to `end`, each after its inputs. */
function between(sources: readonly Tensor[], end: Tensor): Tensor<DType>[] {
  const onPath = new Map<Tensor<DType>, boolean>(sources.map((source) => [source, true]));
  const ordered: Tensor<DType>[] = [];
  const visit = (tensor: Tensor<DType>): boolean => {
    if (!onPath.has(tensor)) {
      const inputs: readonly Tensor<DType>[] = rules.get(tensor)?.inputs ?? tensor.inputs;
      // Integers, such as a shape, carry no gradient.
      const reached = tensor.dtype !== 'int32' && inputs.map(visit).includes(true);
      onPath.set(tensor, reached);
      if (reached) ordered.push(tensor);
    }
    return onPath.get(tensor) === true;
  };
  visit(end);
  return ordered;
}
