import { expect, test, vi } from "vitest";
import { startLoop } from "../../src/queue/loop.js";
import { persist } from "../../src/queue/persist.js";

const newLog = () => ({ debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() });
const outage = new Error("Connection terminated unexpectedly");
const running = new AbortController().signal;

test("a statement is repeated through an outage, which is logged once", async () => {
  const log = newLog();
  const statement = vi
    .fn()
    .mockRejectedValueOnce(outage)
    .mockRejectedValueOnce(outage)
    .mockResolvedValue("done");
  expect(await persist(statement, running, log)).toBe("done");
  expect(log.warn.mock.calls).toEqual([[{ cause: outage.message }, expect.any(String)]]);
});

test("a bug is thrown at once", async () => {
  const statement = vi.fn().mockRejectedValueOnce(new TypeError("a bug"));
  await expect(persist(statement, running)).rejects.toThrow("a bug");
});

test("a loop logs a bug once, with its stack", async () => {
  const log = newLog();
  const step = vi.fn(() => undefined.field);
  const loop = startLoop("the step", 1, log, step);
  await expect.poll(() => step.mock.calls.length).toBeGreaterThan(2);
  await loop.stop();
  expect(log.error.mock.calls.map(([{ stack }]) => stack)).toEqual([
    expect.stringContaining("persist.test.ts"),
  ]);
});
