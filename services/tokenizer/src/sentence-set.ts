const INITIAL_SLOTS = 2 ** 10;
const MAX_LOAD = 0.75;

/**
 * A set of strings that keeps only a 63-bit hash of each, in 11 to 21 bytes. Among 50 million sentences, the
 * chance that any two are taken for each other is about 1 in 7,000.
 */
export class SentenceSet {
  /** The table has open addressing. A slot is two words, and the second is never 0 once it is filled. */
  private table = new Int32Array(2 * INITIAL_SLOTS);
  private size = 0;

  /** Returns whether the sentence is new. */
  add(sentence: string): boolean {
    return this.addHash(...hash(sentence));
  }

  addHash(first: number, second: number): boolean {
    const place = this.find(first, second);
    if (this.table[place + 1] !== 0) return false;
    this.fill(place, first, second);
    this.size++;
    if (this.size > (MAX_LOAD * this.table.length) / 2) this.grow();
    return true;
  }

  has(sentence: string): boolean {
    return this.size > 0 && this.table[this.find(...hash(sentence)) + 1] !== 0;
  }

  /** Finds the slot that holds this hash, or else the empty one where it belongs. */
  private find(first: number, second: number): number {
    const { table } = this;
    for (let place = (first << 1) & (table.length - 1); ; place = (place + 2) & (table.length - 1)) {
      if (table[place + 1] === 0 || (table[place] === first && table[place + 1] === second)) return place;
    }
  }

  private fill(place: number, first: number, second: number): void {
    this.table[place] = first;
    this.table[place + 1] = second;
  }

  private grow(): void {
    const old = this.table;
    this.table = new Int32Array(2 * old.length);
    for (let place = 0; place < old.length; place += 2) {
      if (old[place + 1] !== 0) this.fill(this.find(old[place], old[place + 1]), old[place], old[place + 1]);
    }
  }
}

/** Gives two unrelated multiply-and-shift hashes. A cryptographic one would cost more than all the rest of cleaning. */
export function hash(text: string): [number, number] {
  let first = 0x243f6a88;
  let second = 0x13198a2e;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    first = Math.imul(first ^ unit, 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul(second ^ unit, 0x85ebca6b);
    second ^= second >>> 13;
  }
  return [first, second | 1];
}
