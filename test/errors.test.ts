import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { DocsfraError } from "../src/values/errors.js";

test("a DocsfraError of one build is an instance in another, and nothing else is", () => {
  const { DocsfraError: Required } = createRequire(import.meta.url)("docsfra");
  class HostsOwn extends DocsfraError {}
  const [ours, required, own] = [DocsfraError, Required, HostsOwn].map((Class) => new Class("too_large", ""));
  expect(Required).not.toBe(DocsfraError);
  expect([ours instanceof Required, required instanceof DocsfraError, own instanceof HostsOwn]).not.toContain(
    false,
  );
  expect([new Error(), null, "text", { ...ours }].filter((other) => other instanceof DocsfraError)).toEqual(
    [],
  );
  expect(ours instanceof HostsOwn).toBe(false);
});
