// A cursor names an entry of a feed by its position. It also holds the last 12 characters of the tenant's key and of
// the event's, because the same position means another event in another tenant's feed, or after a restore from a
// backup.
import { z } from "zod";
import { DocsfraError } from "../values/errors.js";

/** `event` is the event's key. */
export type Entry = { position: number; event: string };

/** Where a feed stands before its first event. */
export const BEGINNING: Entry = { position: 0, event: "0".repeat(12) };

const endOf = (key: string) => key.slice(-12);

export const cursorOf = (tenant: string, { position, event }: Entry) =>
  `${position}-${endOf(tenant)}-${endOf(event)}`;

export const positionOf = (cursor: string) => Number.parseInt(cursor, 10);

const NOT_A_CURSOR = "must be the `next` of an earlier answer, or now";

/** Blank counts as left out. */
export const afterSchema = z
  .string(NOT_A_CURSOR)
  .trim()
  .toLowerCase()
  .regex(/^(|now|(0|[1-9]\d{0,14})(-[0-9a-f]{12}){2})$/, NOT_A_CURSOR)
  .nullish();

/**
 * The error for a cursor that a reader cannot continue from, or undefined. `start` is the last entry that has expired,
 * and `named` is the entry that now has the cursor's position.
 */
export function refusalOf(cursor: string, tenant: string, start: Entry, named: Entry | null) {
  if (cursor === cursorOf(tenant, named ?? start)) return undefined;
  const advice = "Read with no `after` to get all that is kept, or with `now` to skip it";
  return cursor.includes(`-${endOf(tenant)}-`) && positionOf(cursor) < start.position
    ? new DocsfraError("cursor_expired", `events that follow this cursor are no longer kept. ${advice}`)
    : new DocsfraError(
        "cursor_unknown",
        `this feed has no such cursor: it is another tenant's, or the database was restored from a backup. ${advice}`,
      );
}
