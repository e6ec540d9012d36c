import { z } from "zod";

/** Ordered by time, so that new rows land at the end of an index. */
export { v7 as newId } from "uuid";

/** Checked before a query: a failed cast to `uuid` would abort the caller's transaction. */
export const isId = (value: unknown): value is string =>
  typeof value === "string" && z.regexes.guid.test(value);
