// This draws the same numbers as TensorFlow's stateless generator, so that both engines drop the same activations.
import { sizeOfShape, type Shape } from '../../node.ts';
import type { Hlo, Value } from './stablehlo.ts';

const PHILOX = 'rng_algorithm = #stablehlo<rng_algorithm PHILOX>';
/** TensorFlow first scrambles a seed by one draw under this key. */
const SCRAMBLING_KEY = 0x02461e29_3ec8f720n;
const MANTISSA_BITS = 0x7fffff;
const BITS_OF_ONE = 0x3f800000;

/** seed [2] → floats from [0, 1) */
export function randomUniform(hlo: Hlo, seed: Value, shape: Shape): Value {
  const word = (value: bigint): Value => hlo.literal(String(value), { element: 'ui64', shape: [1] });
  // A state is [3]: the key, and the two halves of a counter.
  const draw = (state: Value[], drawn: Shape): Value => {
    const joined = hlo.concatenate(state, 0);
    return hlo.op('rng_bit_generator', [joined], [joined, { element: 'ui32', shape: drawn }], PHILOX)[1];
  };
  const counter = hlo.bitcast(hlo.convert(seed, 'i64'), { element: 'ui64', shape: [2] });
  const halves = hlo.reshape(draw([word(SCRAMBLING_KEY), counter], [4]), [2, 2]);
  const mixed = hlo.bitcast(halves, { element: 'ui64', shape: [2] });
  const count = sizeOfShape(shape);
  const bits = draw([hlo.slice(mixed, 0, 1), word(0n), hlo.slice(mixed, 1, 1)], [count]);
  // Random bits under the exponent of 1 make a float from [1, 2).
  const floats = hlo.map('or', [hlo.map('and', [bits, MANTISSA_BITS]), BITS_OF_ONE]);
  return hlo.reshape(hlo.map('subtract', [hlo.bitcast(floats, { element: 'f32', shape: [count] }), 1]), shape);
}
