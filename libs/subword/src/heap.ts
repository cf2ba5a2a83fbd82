/** A binary heap. */
export class Heap<Item> {
  private readonly items: Item[] = [];
  private readonly precedes: (a: Item, b: Item) => boolean;

  constructor(precedes: (a: Item, b: Item) => boolean) {
    this.precedes = precedes;
  }

  push(item: Item): void {
    const { items } = this;
    let place = items.length;
    for (let parent = (place - 1) >> 1; place > 0 && this.precedes(item, items[parent]); parent = (place - 1) >> 1) {
      items[place] = items[parent];
      place = parent;
    }
    items[place] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    if (items.length <= 1) return items.pop();
    const [first, last] = [items[0], items.pop()!];
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && this.precedes(items[child + 1], items[child])) child++;
      if (!this.precedes(items[child], last)) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = last;
    return first;
  }
}
