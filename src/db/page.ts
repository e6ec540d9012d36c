// Lists are paged by the position of the last row, not by an offset, so a late page costs as much as the first.
import { z } from "zod";
import { join, raw, type Sql, sql } from "./sql.js";

export type Page<Item> = { items: Item[]; next: string | null };
export type Paging = {
  /** The `next` of the previous page. */
  cursor?: string | null;
  /** 1 to 1,000. The default is 100. */
  limit?: number;
};

export type Time = Date | string;

const NOT_A_TIME = "must be a Date, or an ISO time with its zone such as 2026-12-31T03:00:00Z";
export const timeSchema = z
  .union([z.date(), z.iso.datetime({ offset: true }), z.iso.date()], NOT_A_TIME)
  .pipe(
    z.coerce
      .date<Date | string>()
      .min(new Date("0001-01-01"), NOT_A_TIME)
      .max(new Date("9999-12-31"), NOT_A_TIME),
  );

/** Schemas for the fields `cursor` and `limit`. `position` parses the sort values that a cursor holds. */
export function pagingBy<Position>(position: z.ZodType<Position>) {
  const size = "must be a whole number from 1 to 1,000";
  return {
    limit: z.int(size).min(1, size).max(1000, size).default(100),
    cursor: z
      .string()
      .nullish()
      .transform((cursor, context) => {
        if (!cursor) return undefined;
        const parsed = position.safeParse(Buffer.from(cursor, "base64url").toString().split(" "));
        if (!parsed.success) context.addIssue("is not the `next` of a page of this list");
        return parsed.data;
      }),
  };
}

/** Makes a page of `limit` rows. The caller fetches `limit + 1`, and the extra row shows that another page follows. */
export function pageOf<Row extends { position: string }>(rows: Row[], limit: number): Page<Row> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit),
    next: last ? Buffer.from(last.position).toString("base64url") : null,
  };
}

export const pagingByAge = pagingBy(
  z.tuple([z.iso.datetime({ offset: true }).regex(/^[12].*\+00:00$/), z.guid()]),
);

/** The column `position` for `pagingByAge`. It is made in SQL, because a Date would lose the microseconds. */
export const AGE_POSITION = raw("(to_json(created_at) #>> '{}') || ' ' || id as position");

export const olderThan = (cursor: [string, string] | undefined): Sql | undefined =>
  cursor && sql`(created_at, id) < (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`;

/** Joins with `and` the conditions that are given. */
export const allOf = (...conditions: (Sql | undefined | false)[]): Sql =>
  join([sql`true`, ...conditions.filter((condition) => typeof condition === "object")], " and ");

/**
 * The condition and sort order that make a list use the index starting with `column`. With a plain `=`, the planner may
 * filter an index that lacks the column, which reads the whole table for a value with no rows. With `= any (array[…])`
 * the column stays in the sort order, and only the right index gives that order.
 */
export const leadingColumn = (column: string, value: Sql, direction: "asc" | "desc" = "desc") => ({
  where: sql`${raw(column)} = any (array[${value}])`,
  order: raw(`${column} ${direction},`),
});
