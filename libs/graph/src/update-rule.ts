import type { Tensor } from './graph.ts';
import type { Variable, VariableSet } from './variable.ts';
import type { Shape } from './node.ts';

/** This is a parameter that is trained, with the clipped gradient of the current step. */
export interface Trained {
  readonly name: string;
  readonly shape: Shape;
  readonly variable: Variable;
  readonly gradient: Tensor;
}

/** These are what every rule needs to take a step. */
export interface StepInputs {
  /** This holds the state that the rules keep between steps. */
  readonly moments: VariableSet;
  /** The learning rate is a scalar. */
  readonly rate: Tensor;
}
