import { expect, test } from "vitest";
import { flag, time } from "../../src/http/filters.js";

test.each([
  "2026-03-01",
  " 2026-03-01t00:00z ",
  "2026-03-01T03:00:00+03:00",
  "2026-03-01T03:00:00 03:00",
  "2026-03-01 05:30:00.000000 0530",
  "2026-03-01 03:00:00  0300",
  "2026-03-01 03:00:00+03",
  "2026-02-28T19:00-05:00",
  "2026-03-01 00:00:00 UTC",
])("%j is the start of March in UTC", (text) => {
  expect(new Date(time.parse(text)).toISOString()).toBe("2026-03-01T00:00:00.000Z");
});

test.each([
  "2026-03-01 03:00",
  "2026-03-01T03:00:00",
  "2026-02-30",
  "2026-03-01T03:00+25",
  "03/01/2026",
  1772323200,
])("%j is refused, with the forms that a time may have", (value) => {
  expect(time.safeParse(value).error.issues[0].message).toContain("must be a time with its zone");
});

test("a flag is true or false in any case, or 1 or 0", () => {
  const read = ["true", "True", "1", "FALSE", "0", "maybe"].map((text) => flag.safeParse(text).data);
  expect(read).toEqual([true, true, true, false, false, undefined]);
});
