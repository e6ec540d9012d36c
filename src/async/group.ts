import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

export type Grouping<Item> = {
  /** The most items in one run, which keeps each run short. */
  max?: number;
  /** A pause after a run, in which the next group grows. */
  restMs?: (items: Item[]) => number;
};

/**
 * Batches calls: turns a function of many items into a function of one. A lone item runs in the event loop's next turn.
 * Items that arrive during a run share the next run, so batches grow as load rises.
 */
export function grouped<Item, Result>(
  run: (items: Item[]) => Promise<Result>,
  { max = 500, restMs }: Grouping<Item> = {},
): (item: Item) => Promise<Result> {
  let open: { items: Item[]; result: Promise<Result> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  return (item) => {
    if (!open || open.items.length >= max) {
      const items: Item[] = [];
      const result = previous.then(async () => {
        await nextTurn();
        if (open?.items === items) open = undefined;
        return run(items);
      });
      const rest = () => {
        const ms = restMs?.(items) ?? 0;
        return ms >= 1 ? sleep(ms) : undefined;
      };
      previous = result.then(rest, rest);
      open = { items, result };
    }
    open.items.push(item);
    return open.result;
  };
}
