/** A first-in, first-out queue in which nothing stands twice. */
export class Line<Item> {
  readonly #items = new Set<Item>();
  // One iterator is reused, since it also sees later additions. A new one would have to skip every deleted entry again.
  readonly #front = this.#items.values();

  get size(): number {
    return this.#items.size;
  }

  /** An item that is already in the queue keeps its place. */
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
