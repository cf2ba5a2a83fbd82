// These are the functions between the two projections of a feed-forward block.
import { withGradient } from './gradients.ts';
import type { Tensor } from './graph.ts';
import * as ops from './ops.ts';

export function relu(x: Tensor): Tensor {
  const output = ops.relu(x);
  return withGradient(output, [x], (gradient) => [ops.reluGradient(gradient, output)]);
}

export const swish = sigmoidWeighted([1]);

/** This is GELU's usual approximation, since (1 + tanh z) / 2 is the sigmoid of 2z. */
export const geluTanh = sigmoidWeighted([1, 0.044715].map((term) => term * Math.sqrt(8 / Math.PI)));

/** StableHLO has no error function. These terms were fitted to GELU itself, and stay within 4e-6 of it. */
export const gelu = sigmoidWeighted([1.59565627, 0.072937579, -2.49721295e-4, -6.11624165e-5, 2.23818822e-6]);

/** Gives x · sigmoid(p(x)), where the polynomial p has these coefficients for x, x³, x⁵ and so on. */
function sigmoidWeighted(coefficients: readonly number[]): (x: Tensor) => Tensor {
  return (x) => {
    const one = x.graph.float(1);
    const squared = ops.square(x);
    const oddPolynomial = (terms: readonly number[]): Tensor =>
      ops.multiply(
        x,
        terms.map((term) => x.graph.float(term)).reduceRight((sum, term) => ops.add(ops.multiply(squared, sum), term)),
      );
    const weight = ops.divide(one, ops.add(ops.exp(oddPolynomial(coefficients.map((term) => -term))), one));
    return withGradient(ops.multiply(x, weight), [x], (gradient) => {
      const timesSlope = oddPolynomial(coefficients.map((term, index) => term * (2 * index + 1)));
      const factor = ops.add(ops.multiply(ops.subtract(one, weight), timesSlope), one);
      return [ops.multiply(gradient, ops.multiply(weight, factor))];
    });
  };
}
