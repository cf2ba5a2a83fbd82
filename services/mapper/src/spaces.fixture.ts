import { Random } from '@macaronic/random';

/** Like word vectors, they form clusters and vary more along some axes. Row i is called `${prefix}${i}`. */
export function randomVectors(prefix, rows, dimensions, seed) {
  const random = new Random(seed);
  const point = () => Array.from({ length: dimensions }, (_, axis) => random.normal() / Math.sqrt(1 + axis / 4));
  const centres = Array.from({ length: 12 }, point);
  const vectors = Array.from({ length: rows }, () => {
    const centre = centres[Math.floor(centres.length * random.uniform() ** 2)];
    return point().map((value, axis) => value + centre[axis]);
  });
  return { tokens: vectors.map((_, row) => `${prefix}${row}`), dimensions, values: Float32Array.from(vectors.flat()) };
}

/** The same words in another language: turned, blurred and in another order. `rename` gives each its translation. */
export function translated({ tokens, dimensions, values }, rename, noise = 0.05) {
  const random = new Random(99);
  const rows = tokens.map((token, row) => ({
    token: rename(token, row),
    vector: values.slice(row * dimensions, (row + 1) * dimensions).map((value) => value + noise * random.normal()),
  }));
  for (let turn = 0; turn < 10 * dimensions; turn++) {
    const [a, b] = [turn % dimensions, (turn + 1 + random.below(dimensions - 1)) % dimensions];
    const angle = 2 * Math.PI * random.uniform();
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (const { vector: v } of rows) [v[a], v[b]] = [cos * v[a] - sin * v[b], sin * v[a] + cos * v[b]];
  }
  random.shuffle(rows);
  return {
    tokens: rows.map(({ token }) => token),
    dimensions,
    values: Float32Array.from(rows.flatMap(({ vector }) => [...vector])),
  };
}
