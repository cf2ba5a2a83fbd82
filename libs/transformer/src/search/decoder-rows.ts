/** 1, 2, 3, 4, 6, 8, 12, 16, 24… */
export function roundUp(sentences: number): number {
  const power = 2 ** Math.ceil(Math.log2(sentences));
  return sentences <= 0.75 * power ? 0.75 * power : power;
}

/**
 * Where a search's hypotheses are among the decoder's rows. Sentences are dealt to the lanes in turn. A kernel is
 * compiled, and kept, for each shape that it meets. So every lane holds the same round number of sentences, and drops
 * the finished ones only to reach the next.
 */
export class DecoderRows {
  /** How many sentences each lane holds. */
  held: number;
  /** For each unfinished sentence, its lane and its place there. */
  private seats: { lane: number; place: number }[];
  /** For each hypothesis of the last step, its lane and its row there. */
  private rows: { lane: number; row: number }[];

  constructor(
    sentences: number,
    private readonly lanes: number,
  ) {
    this.held = roundUp(Math.ceil(sentences / lanes));
    this.seats = Array.from({ length: sentences }, (_, at) => ({ lane: at % lanes, place: Math.floor(at / lanes) }));
    this.rows = this.seats.map(({ lane, place }) => ({ lane, row: place }));
  }

  /** Returns the places that each lane should keep, if it is time to drop the others. */
  keep(sentences: Int32Array): Int32Array[] | undefined {
    this.seats = Array.from(sentences, (sentence) => this.seats[sentence]);
    const byLane = this.byLane((lane) => this.seats.filter((seat) => seat.lane === lane));
    const held = roundUp(Math.max(...byLane.map(({ length }) => length)));
    if (held === this.held) return undefined;
    this.held = held;
    return byLane.map((seats) => {
      const kept = new Int32Array(held);
      seats.forEach((seat, place) => ([kept[place], seat.place] = [seat.place, place]));
      return kept;
    });
  }

  /** A step's inputs in each lane's rows. A spare row continues row 0, and is never read. */
  spread(ids: Int32Array, parents: Int32Array): { ids: Int32Array; parents: Int32Array }[] {
    const width = ids.length / this.seats.length;
    const size = this.held * width;
    const spread = this.byLane(() => ({ ids: new Int32Array(size), parents: new Int32Array(size) }));
    this.rows = Array.from(ids, (id, hypothesis) => {
      const { lane, place } = this.seats[Math.floor(hypothesis / width)];
      const row = place * width + (hypothesis % width);
      spread[lane].ids[row] = id;
      spread[lane].parents[row] = this.rows[parents[hypothesis]].row;
      return { lane, row };
    });
    return spread;
  }

  /** By lane, [rows × count] → `collected` [hypotheses × count] */
  collect<Values extends Int32Array | Float32Array>(values: readonly ArrayLike<number>[], collected: Values): Values {
    const count = collected.length / this.rows.length;
    this.rows.forEach(({ lane, row }, at) => {
      for (let rank = 0; rank < count; rank++) collected[at * count + rank] = values[lane][row * count + rank];
    });
    return collected;
  }

  private byLane<Item>(make: (lane: number) => Item): Item[] {
    return Array.from({ length: this.lanes }, (_, lane) => make(lane));
  }
}
