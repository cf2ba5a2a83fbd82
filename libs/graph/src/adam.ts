// Adam (Kingma and Ba 2015) scales each weight's step by the size of its recent gradients.
import type { Tensor } from './graph.ts';
import type { StepInputs, Trained } from './update-rule.ts';
import type { DType } from './node.ts';

export const ADAM_BETAS = [0.9, 0.98];
const EPSILON = 1e-8;

/** Names the two moments that Adam keeps for a parameter. */
export function adamMoments(parameter: string): string[] {
  return [`adam.first.${parameter}`, `adam.second.${parameter}`];
}

/** Gives the node that updates one parameter. `betaPowers` are the betas, each to the power of the step's number. */
export function applyAdam(
  { name, variable, gradient }: Trained,
  { moments, rate }: StepInputs,
  betaPowers: readonly Tensor[],
): Tensor<DType> {
  const { graph } = gradient;
  const state = [variable, ...adamMoments(name).map((moment) => moments.get(moment))];
  const scalars = [...betaPowers, rate, ...[...ADAM_BETAS, EPSILON].map((value) => graph.float(value))];
  const inputs = [...state.map(({ handle }) => handle), ...scalars, gradient];
  return graph.op('ResourceApplyAdam', 'resource', inputs, { T: { type: 'float32' } });
}
