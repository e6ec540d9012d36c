// A row has a key, which is our UUID, and an id, which users see: the host's own if it gave one, else the key.

import { z } from "zod";
import { because, DocsfraError } from "./errors.js";

/** Ordered by time, so that new rows land at the end of an index. */
export { v7 as newId } from "uuid";

export const ID_PATTERN = /^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$/;

export const hostIdSchema = z
  .string("must be a string; for a number, pass String(id)")
  .refine(
    (id) => ID_PATTERN.test(id),
    because("not_an_id", "must have 1 to 128 of A-Z a-z 0-9 _ - . : and start with a letter or digit"),
  );

/** Prepares an id for a lookup. An invalid id becomes "", which matches nothing: a NUL would abort the transaction. */
export const soughtId = (id: unknown): string => (typeof id === "string" && ID_PATTERN.test(id) ? id : "");

/** `created` is false if the tenant had this id already. */
export type Created = { id: string; created: boolean };

const REFUSALS = {
  tenant_not_found: "no tenant has this id",
  batch_not_found: "the tenant has no batch with this id",
  id_taken: "another tenant has this id",
};

export const idTaken = () => new DocsfraError("id_taken", REFUSALS.id_taken);

/**
 * Interprets the outcomes of an SQL function that writes all of `rows` or none. The function stops at a row that it
 * refuses, so a refusal is always the last outcome.
 */
export function createdOrRefused(
  what: string,
  rows: { id?: string; key: string }[],
  outcomes: string[],
): Created[] {
  const last = outcomes.at(-1) ?? "created";
  if (last in REFUSALS) {
    const code = last as keyof typeof REFUSALS;
    throw new DocsfraError(
      code,
      `${rows.length > 1 ? `${what} ${outcomes.length - 1}: ` : ""}${REFUSALS[code]}`,
    );
  }
  return rows.map(({ id, key }, at) => ({ id: id ?? key, created: outcomes[at] === "created" }));
}
