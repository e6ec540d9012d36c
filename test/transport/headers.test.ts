import { expect, test } from "vitest";
import { headersSchema } from "../../src/transport/headers.js";
import { signedHeaders } from "../../src/transport/sign.js";

const refusalOf = (headers) => headersSchema.safeParse(headers).error?.issues[0].message;
const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`X-${n}`, value]));

test("headers keep their names, and values are trimmed", () => {
  expect(headersSchema.parse({ Authorization: " Bearer a b\n" })).toEqual({ Authorization: "Bearer a b" });
  expect(refusalOf(many(20, "v".repeat(400)))).toBeUndefined();
});

test.each([
  [{ "Authorization: Bearer hunter2": "x" }, "no space or colon"],
  [{ "X-Key": "hunter2\r\nHost: other" }, "printable ASCII"],
  [{ "X-Key": "hunter2é" }, "printable ASCII"],
  [{ "X-Key": " " }, "no value"],
  [{ "X-Key": "hunter2", "x-key": "hunter2" }, "twice"],
  [many(21, "hunter2"), "at most 20"],
  [{ "X-Key": "hunter2".repeat(1200) }, "8192 bytes"],
])("bad headers %# are refused with the cause, and without the value", (headers, cause) => {
  expect(refusalOf(headers)).toContain(cause);
  expect(refusalOf(headers)).not.toContain("hunter2");
});

test("no header of ours, of the connection or of tracing can be given", () => {
  const ours = Object.keys(signedHeaders("id", 1, Buffer.from("{}"), ["secret"]));
  const others =
    "Host Connection TE Upgrade Expect Content-Length Transfer-Encoding Proxy-Authorization Webhook-X traceparent";
  expect([...ours, ...others.split(" ")].filter((name) => !refusalOf({ [name]: "x" }))).toEqual([]);
});
