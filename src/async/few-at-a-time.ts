import pLimit from "p-limit";

/**
 * Maps with at most 8 calls at once. Each call may run a host's hook, and a whole page at once would fill the host's
 * pools.
 */
export const mapFewAtATime = <Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> => {
  const limit = pLimit(8);
  return Promise.all(items.map((item) => limit(work, item))).finally(limit.clearQueue);
};
