// The types of event that a saved endpoint wants. prisma/sql/matches.sql applies a filter.
import { z } from "zod";
import { type Query, type Sql, sql } from "../db/sql.js";
import { textArray } from "../db/transaction.js";
import { because, refuseField } from "../values/errors.js";

const MAX_PATTERNS = 200;

const PATTERN = "must be a type such as invoice.paid, or invoice.*, or *";

const isPattern = (text: string) => text.length <= 255 && /^(\w+\.)*(\w+|\*)$/.test(text);

export const filterSchema = z
  .array(
    z.string(PATTERN).trim().refine(isPattern, because("events_pattern", PATTERN)),
    'must be a list, such as ["*"]',
  )
  .refine(({ length }) => length > 0, because("events_none", 'must name at least one type, or be ["*"]'))
  .max(MAX_PATTERNS, `must have at most ${MAX_PATTERNS} entries`)
  .transform((patterns) => [...new Set(patterns)]);

export const filterMatches = async (query: Query, filter: string[], type: string): Promise<boolean> =>
  (await query(sql`select where docsfra.matches(${filter}::text[], ${type})`)).length > 0;

/** Two queries that each give a column `type`: the event types that this process declares, and those of stored events. */
export type KnownTypes = { declared: Sql; stored: Sql };

/**
 * Refuses a pattern that matches no known type, because a misspelt one would silently receive nothing. Stored types
 * count too, since an operator's shell may lack the host's declarations. They are read only when needed, because that
 * read conflicts with Serializable callers.
 */
export async function assertFilterMatches(
  query: Query,
  filter: string[],
  { declared, stored }: KnownTypes,
  field = "events",
) {
  let unmatched = filter;
  for (const types of [declared, stored]) {
    if (unmatched.length === 0) return;
    const rows = await query<{ pattern: string }>(sql`
      select pattern from unnest(${textArray(unmatched)}) pattern
      where not exists (select from (${types}) types where docsfra.matches(array[pattern], type))`);
    unmatched = rows.map(({ pattern }) => pattern);
  }
  if (unmatched.length === 0) return;
  const patterns = unmatched.join(", ");
  throw refuseField(field, because("events_unknown", `no type of event matches ${patterns}`, { patterns }));
}
