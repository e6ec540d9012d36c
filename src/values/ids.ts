// A row has a key, which is our UUID, and an id, which users see: the host's own if it gave one, else the key.
import { z } from "zod";

/** Ordered by time, so that new rows land at the end of an index. */
export { v7 as newId } from "uuid";

export const ID_PATTERN = /^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$/;

export const hostIdSchema = z
  .string("must be a string; for a number, pass String(id)")
  .regex(ID_PATTERN, "must have 1 to 128 of A-Z a-z 0-9 _ - . : and start with a letter or digit");

/** An id to look for. What can be nobody's id becomes "", since a NUL in a query would abort the transaction. */
export const soughtId = (id: unknown): string => (typeof id === "string" && ID_PATTERN.test(id) ? id : "");
