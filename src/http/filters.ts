// Schemas for the filters of lists, which accept the forms that people and their tools commonly write.
import { z } from "zod";
import { fromText } from "../values/text.js";

const MAX_PAGE = 1000;

export const oneOf = <const Value extends string>(values: readonly Value[]) =>
  fromText((text) => text.toLowerCase(), z.enum(values, `must be one of ${values.join(", ")}`));

const FLAGS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

export const flag = fromText(
  (text) => FLAGS.get(text.toLowerCase()) ?? text,
  z.boolean("must be true or false"),
);

/** A zone's sign may be a space, because that is what a `+` in a query means unless it is encoded. */
const TIME =
  /^([1-9]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+ -])(\d\d)(?::?(\d\d))?))?$/i;

/** Returns null for a time with no zone, because the tenant and the server may be in different zones. */
function toIso(text: string): string | null {
  const [, date, minute = "00:00", second = ":00", sign, hours = "00", minutes = "00"] =
    TIME.exec(text) ?? [];
  return date ? `${date}T${minute}${second}${sign === "-" ? "-" : "+"}${hours}:${minutes}` : null;
}

const TIME_FORMS = "a time with its zone such as 2026-12-31T03:00:00Z, or a UTC date such as 2026-12-31";

export const time = fromText(
  toIso,
  z.iso.datetime({
    offset: true,
    error: ({ input }) => (input === undefined ? `is required; give ${TIME_FORMS}` : `must be ${TIME_FORMS}`),
  }),
).describe("A time with its zone, or a date, which means the start of that day in UTC.");

export const period = { since: time.optional(), until: time.optional() };

/** Refuses an empty period. The same date in `since` and `until` would match nothing, yet look like a real result. */
export const inOrder = z.refine<{ since?: string; until?: string }>(
  ({ since = "", until = "" }) => !(Date.parse(until) <= Date.parse(since)),
  { path: ["until"], error: "must be after since; a date alone means the start of that day in UTC" },
);

const pageSize = `must be a whole number from 1 to ${MAX_PAGE}`;

export const paging = {
  cursor: z.string().trim().optional().describe("The `next` of the page before."),
  limit: fromText(Number, z.int(pageSize).min(1, pageSize).max(MAX_PAGE, pageSize))
    .optional()
    .describe("The size of a page, by default 100."),
};

export const nextSchema = z.string().nullable().describe("The `cursor` of the next page. Null on the last.");
