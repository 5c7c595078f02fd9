/** The last few items of a list that only grows, by their places in all of it. */
export class Tail<Item> {
  constructor(
    private readonly capacity: number,
    private readonly items: readonly Item[] = [],
    readonly length = items.length,
  ) {}

  /** A negative place counts from the end. */
  at(place: number): Item | undefined {
    return this.items.at(place < 0 ? place : place - this.length);
  }

  with(item: Item): Tail<Item> {
    return new Tail(this.capacity, [...this.items.slice(1 - this.capacity), item], this.length + 1);
  }
}
