import type { Feed, Graph, Tensor } from './graph.ts';
import * as ops from './ops.ts';
import { sizeOfShape, VariableSet } from './variable.ts';
import type { Shape } from './wire.ts';

const BETAS = [0.9, 0.98];
const EPSILON = 1e-8;

/** This is Adam, with the gradient's whole norm clipped. */
export class Adam {
  readonly moments: VariableSet;
  private readonly rate: Tensor;
  private readonly betaPowers: Tensor[];

  constructor(
    private readonly graph: Graph,
    private readonly parameters: VariableSet,
    /** These are the parameters to update. */
    private readonly trained: readonly (readonly [name: string, shape: Shape])[],
  ) {
    const shapes = trained.flatMap(([name, shape]) => momentNames(name).map((m) => [m, shape] as const));
    this.moments = new VariableSet(graph, shapes);
    this.rate = graph.placeholder('float32', []);
    this.betaPowers = BETAS.map(() => graph.placeholder('float32', []));
  }

  /** `gradients` are in the order of the trained parameters. Fetching the result applies them. */
  update(gradients: readonly Tensor[], maxNorm: number): Tensor {
    const { graph } = this;
    const inverseNorm = ops.rsqrt(ops.multiply(ops.addAll(gradients.map(ops.halfSumOfSquares)), 2));
    // Every update waits for this, and so for every gradient: no weight changes while it is still needed.
    const clipping = ops.minimum(ops.multiply(inverseNorm, maxNorm), 1);
    const scalars = [...this.betaPowers, this.rate, ...[...BETAS, EPSILON].map((value) => graph.float(value))];
    const updates = this.trained.map(([name], index) => {
      const state = [this.parameters.get(name), ...momentNames(name).map((moment) => this.moments.get(moment))];
      const inputs = [...state.map(({ handle }) => handle), ...scalars, ops.multiply(gradients[index], clipping)];
      return graph.op('ResourceApplyAdam', 'resource', inputs, { T: { type: 'float32' } });
    });
    return graph.group(updates);
  }

  /** Zeroes the moments, as a new run needs. */
  reset(): void {
    this.moments.write((_, shape) => new Float32Array(sizeOfShape(shape)));
  }

  /** `step` counts from 1. */
  feeds(step: number, rate: number): Feed[] {
    const powers = this.betaPowers.map((power, index): Feed => [power, Float32Array.of(BETAS[index] ** step), []]);
    return [[this.rate, Float32Array.of(rate), []], ...powers];
  }
}

function momentNames(parameter: string): string[] {
  return [`adam.first.${parameter}`, `adam.second.${parameter}`];
}
