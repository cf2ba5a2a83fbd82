// The reference: a textbook Transformer in eager TensorFlow.js, a sentence at a time, with no packing, chunks or caches.
import { createRequire } from 'node:module';
import { NormLayout } from '@macaronic/contracts';

export const tf = createRequire(import.meta.url)(process.env.MACARONIC_TFJS);
// Or it advises installing the very backend that the reference avoids.
tf.env().set('IS_NODE', false);

/** Runs `work` on the JavaScript backend, so that it shares no kernel with the graph. */
export async function eagerly(weights, work) {
  await tf.setBackend('cpu');
  try {
    return work(
      Object.fromEntries(
        [...weights].map(([name, { values, shape }]) => [name, tf.variable(tf.tensor(values, shape))]),
      ),
    );
  } finally {
    await tf.setBackend('tensorflow');
  }
}

/** [the encoder's targets and then the decoder's, vocabulary] */
export function logProbabilities(w, architecture, { encoder, decoder }) {
  const { width, heads } = architecture;
  const pre = architecture.norm === NormLayout.PRE;
  const rows = (name, ids) => tf.matMul(oneHot(ids, w[name].shape[0]), w[name]);
  const linear = (name, x) => tf.matMul(x, w[`${name}.weight`], false, true).add(w[`${name}.bias`]);
  const norm = (name, x) => {
    const { mean, variance } = tf.moments(x, 1, true);
    return x.sub(mean).div(variance.add(1e-5).sqrt()).mul(w[`${name}.weight`]).add(w[`${name}.bias`]);
  };
  const attend = (name, x, memory, causal) => {
    const [q, k, v] = [
      linear(`${name}.q_proj`, x),
      linear(`${name}.k_proj`, memory),
      linear(`${name}.v_proj`, memory),
    ].map((all) => tf.split(all, heads, 1));
    const mask = Array.from({ length: x.shape[0] }, (_, i) =>
      Array.from({ length: memory.shape[0] }, (_, j) =>
        (causal && j > i) || (memory !== x && encoder.hidden?.includes(j)) ? -1e9 : 0,
      ),
    );
    const mixed = q.map((_, h) =>
      tf
        .matMul(q[h], k[h], false, true)
        .div(Math.sqrt(width / heads))
        .add(mask)
        .softmax()
        .matMul(v[h]),
    );
    return linear(`${name}.out_proj`, tf.concat(mixed, 1));
  };
  const block = (name, x, f) => (pre ? x.add(f(norm(name, x))) : norm(name, x.add(f(x))));
  const stack = (side, layers, { ids, positions }, extra, memory) => {
    const embedded = rows('shared.weight', ids)
      .mul(Math.sqrt(width))
      .add(rows(`${side}.embed_positions.weight`, positions));
    let x = norm(`${side}.layernorm_embedding`, embedded.add(extra));
    for (let index = 0; index < layers; index++) {
      const at = `${side}.layers.${index}`;
      x = block(`${at}.self_attn_layer_norm`, x, (y) => attend(`${at}.self_attn`, y, y, memory !== undefined));
      if (memory) x = block(`${at}.encoder_attn_layer_norm`, x, (y) => attend(`${at}.encoder_attn`, y, memory, false));
      x = block(`${at}.final_layer_norm`, x, (y) => linear(`${at}.fc2`, linear(`${at}.fc1`, y).relu()));
    }
    return pre ? norm(`${side}.layer_norm`, x) : x;
  };
  const memory = stack('encoder', architecture.encoderLayers, encoder, 0);
  const states = encoder.targets ? [tf.matMul(oneHot(encoder.targets.places, memory.shape[0]), memory)] : [];
  if (decoder) {
    const language = rows('decoder.embed_languages.weight', [decoder.language]);
    states.push(stack('decoder', architecture.decoderLayers, decoder, language, memory));
  }
  return tf.matMul(tf.concat(states), w['shared.weight'], false, true).logSoftmax();
}

/** The smoothed cross-entropy per target. */
export function meanLoss(w, architecture, examples, smoothing) {
  const predicted = tf.concat(examples.map((example) => logProbabilities(w, architecture, example)));
  const [count, vocabulary] = predicted.shape;
  const targets = oneHot(
    examples.flatMap(({ encoder, decoder }) => [...(encoder.targets?.ids ?? []), ...(decoder?.targets ?? [])]),
    vocabulary,
  );
  return predicted
    .mul(targets.mul(1 - smoothing).add(smoothing / vocabulary))
    .sum()
    .div(-count);
}

function oneHot(ids, size) {
  return tf.tensor(Array.from(ids, (id) => Array.from({ length: size }, (_, index) => Number(index === id))));
}
