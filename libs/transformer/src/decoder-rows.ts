/** 1, 2, 3, 4, 6, 8, 12, 16, 24… */
export function roundUp(sentences: number): number {
  const power = 2 ** Math.ceil(Math.log2(sentences));
  return sentences <= 0.75 * power ? 0.75 * power : power;
}

/**
 * Where a search's hypotheses are among the decoder's rows. A kernel is compiled, and kept, for each shape that it
 * meets. So the decoder holds a round number of sentences, and drops the finished ones only to reach the next.
 */
export class DecoderRows {
  /** How many sentences the decoder holds. */
  held: number;
  /** Of each unfinished sentence, among those. */
  private places: Int32Array;
  /** Of each hypothesis of the last step. */
  private rows: Int32Array;

  constructor(sentences: number) {
    this.held = roundUp(sentences);
    this.places = this.rows = Int32Array.from(Array(sentences).keys());
  }

  /** Returns the places that the decoder should keep, if it is time to drop the others. */
  keep(sentences: Int32Array): Int32Array | undefined {
    this.places = sentences.map((sentence) => this.places[sentence]);
    if (roundUp(sentences.length) === this.held) return undefined;
    const kept = new Int32Array((this.held = roundUp(sentences.length)));
    kept.set(this.places);
    this.places = sentences.map((_, place) => place);
    return kept;
  }

  /** A step's inputs in the decoder's rows. A spare row continues row 0, and is never read. */
  spread(ids: Int32Array, parents: Int32Array): { ids: Int32Array; parents: Int32Array } {
    const width = ids.length / this.places.length;
    const spread = { ids: new Int32Array(this.held * width), parents: new Int32Array(this.held * width) };
    this.rows = ids.map((id, hypothesis) => {
      const row = this.places[Math.floor(hypothesis / width)] * width + (hypothesis % width);
      spread.ids[row] = id;
      spread.parents[row] = this.rows[parents[hypothesis]];
      return row;
    });
    return spread;
  }

  /** [decoder's rows × count] → [hypotheses × count] */
  collect<Values extends Int32Array | Float32Array>(values: Values, count: number): Values {
    const collected = values.slice(0, this.rows.length * count) as Values;
    this.rows.forEach((row, at) => collected.set(values.subarray(row * count, (row + 1) * count), at * count));
    return collected;
  }
}
