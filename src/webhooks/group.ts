/** Keeps one statement, and the stall that building it causes, short. */
const MAX_GROUP = 500;

/**
 * Turns a statement over many items into a function of one. A lone item goes at once; those that come while
 * a statement runs share the next, so statements per item fall as load rises.
 */
export function grouped<Item, Result>(
  run: (items: Item[]) => Promise<Result>,
): (item: Item) => Promise<Result> {
  type Group = { items: Item[]; result: Promise<Result> };
  let open: Group | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  return (item) => {
    if (!open || open.items.length >= MAX_GROUP) {
      const items: Item[] = [];
      const result = previous
        .then(() => new Promise(setImmediate))
        .then(() => {
          if (open?.items === items) open = undefined;
          return run(items);
        });
      previous = result.catch(() => {});
      open = { items, result };
    }
    open.items.push(item);
    return open.result;
  };
}
