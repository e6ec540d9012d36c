import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "../../src/testing/index.js";

const post = ({ url }) =>
  fetch(`${url}hooks?a=1`, { method: "POST", body: '{"id":"ç"}', headers: { "x-a": "b" } });

test.each([
  ["left out", undefined, [200, null, ""]],
  ["a status", 503, [503, null, ""]],
  ["an object", { status: 429, headers: { "retry-after": 7 }, body: "later" }, [429, "7", "later"]],
  ["a function of the request", ({ payload }) => (payload.id === "ç" ? 410 : 200), [410, null, ""]],
  ["an async function", async ({ path }) => ({ body: path }), [200, null, "/hooks?a=1"]],
  ["a function that returns nothing", () => {}, [200, null, ""]],
])("answer may be %s", async (_, answer, expected) => {
  const receiver = await startReceiver({ answer });
  onTestFinished(receiver.close);
  const response = await post(receiver);
  expect([response.status, response.headers.get("retry-after"), await response.text()]).toEqual(expected);
  expect(receiver.received).toMatchObject([
    { payload: { id: "ç" }, body: '{"id":"ç"}', headers: { "x-a": "b" } },
  ]);
});

test("an answer that is no status is refused", async () => {
  await expect(startReceiver({ answer: "OK" })).rejects.toThrow("answer.status: must be a status");
});

test("what answer throws is a 500 for the sender, and fails the test at close", async () => {
  const receiver = await startReceiver({ answer: () => Promise.reject(new Error("an assertion")) });
  expect((await post(receiver)).status).toBe(500);
  await expect(receiver.close()).rejects.toThrow("an assertion");
  await receiver.close();
});

test("close does not wait for an answer that never comes", async () => {
  const receiver = await startReceiver({ answer: () => new Promise(() => {}) });
  const posted = post(receiver).catch(() => "cut off");
  await expect.poll(() => receiver.received).toHaveLength(1);
  await receiver.close();
  expect(await posted).toBe("cut off");
});
