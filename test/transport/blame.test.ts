import { expect, test } from "vitest";
import { ATTEMPT_ERRORS, blameOf, describeFailure } from "../../src/transport/blame.js";

test("only what our own network could cause as well is unsure", () => {
  const unsure = ATTEMPT_ERRORS.filter((error) => blameOf(error) === "unsure");
  expect(unsure).toEqual(["timeout", "dns", "connection_refused", "connection_reset"]);
});

test.each([
  ["http_status", 500, "the receiver answered 500"],
  ["http_status", 302, "the receiver answered 302, and redirects are not followed"],
  ["timeout", null, "the receiver did not answer in time (timeout)"],
  [null, 200, ""],
])("%s with the status %s reads %j", (error, statusCode, words) => {
  expect(describeFailure({ error, statusCode })).toBe(words);
});
