const FIRST_SLOTS = 1024;

/** Sums amounts by rows of `width` integers. A `Map` of strings would take five times the memory. */
export class Tally {
  size = 0;
  /** The sums are in order of first appearance. */
  readonly sums: Float64Array;
  private readonly keys: Int32Array;
  /**
   * The table has open addressing, and a cell holds one more than a row's number, or 0. It grows with the rows, since a
   * small one stays in the processor's cache.
   */
  private slots = new Int32Array(FIRST_SLOTS);

  constructor(
    private readonly width: number,
    readonly capacity: number,
  ) {
    this.sums = new Float64Array(capacity);
    this.keys = new Int32Array(capacity * width);
  }

  /** Returns the row's number. There must be room for it. */
  add(key: Int32Array, amount: number): number {
    if (2 * this.size > this.slots.length) this.grow();
    const { width, keys, slots } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ key[at], 0x9e3779b1);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      slot &= slots.length - 1;
      if (slots[slot] === 0) {
        keys.set(key, this.size * width);
        this.sums[this.size] = 0;
        slots[slot] = ++this.size;
      }
      const row = slots[slot] - 1;
      let same = 0;
      while (same < width && keys[row * width + same] === key[same]) same++;
      if (same < width) continue;
      this.sums[row] += amount;
      return row;
    }
  }

  key(row: number): Int32Array {
    return this.keys.subarray(row * this.width, (row + 1) * this.width);
  }

  /** Forgets every other row. `rows` must ascend. */
  keep(rows: Iterable<number>): void {
    this.slots.fill(0);
    this.size = 0;
    for (const row of rows) this.add(this.key(row), this.sums[row]);
  }

  private grow(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    this.keep(this.sums.subarray(0, this.size).keys());
  }
}
