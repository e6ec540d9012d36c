import pLimit from "p-limit";

/** For the items of a page, each of which may call one of the host's functions. All at once would fill its pools. */
export const mapFewAtATime = <Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> => {
  const limit = pLimit(8);
  return Promise.all(items.map((item) => limit(work, item))).finally(limit.clearQueue);
};
