/** A decoder with no cache: `probabilitiesOf(source, tokens so far)` gives the next token's probabilities by id. */
export function tableDecoder(probabilitiesOf) {
  let rows;
  return {
    start(sources) {
      rows = sources.map((source) => ({ source, ids: [] }));
    },
    keep() {},
    step(ids, parents, count) {
      rows = Array.from(parents, (parent, row) => ({
        source: rows[parent].source,
        ids: [...rows[parent].ids, ids[row]],
      }));
      const best = rows.flatMap(({ source, ids }) =>
        [...probabilitiesOf(source, ids.slice(1)).entries()].sort((a, b) => b[1] - a[1]).slice(0, count),
      );
      return {
        tokens: Int32Array.from(best, ([id]) => id),
        logProbabilities: Float32Array.from(best, ([, probability]) => Math.log(probability)),
      };
    },
  };
}
