/** A first-in, first-out queue in which nothing stands twice. */
export class Line<Item> {
  readonly #items = new Set<Item>();
  // A Set's iterator also sees what is added later. A new one would step over all that has been deleted, each time.
  readonly #front = this.#items.values();

  get size(): number {
    return this.#items.size;
  }

  /** An item that is in line already keeps its place. */
  join(item: Item): void {
    this.#items.add(item);
  }

  next(): Item | undefined {
    if (this.#items.size === 0) return undefined;
    const item = this.#front.next().value as Item;
    this.#items.delete(item);
    return item;
  }
}
