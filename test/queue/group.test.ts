import { expect, test } from "vitest";
import { grouped } from "../../src/async/group.js";

test("items that come together share a run, up to the limit, and a failed run spares the next", async () => {
  const runs = [];
  const add = grouped(
    async (items) => (runs.push(items) === 1 ? Promise.reject(new Error("first")) : items.length),
    { max: 3 },
  );
  const results = await Promise.allSettled([1, 2, 3, 4, 5].map(add));
  expect(results.map(({ value }) => value)).toEqual([undefined, undefined, undefined, 2, 2]);
  expect(await add(6)).toBe(1);
  expect(runs).toEqual([[1, 2, 3], [4, 5], [6]]);
});
