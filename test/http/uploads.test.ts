import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { readUpload } from "../../src/processing/uploads.js";
import { pdf, startApp, until } from "../support/app.js";
import { startServe } from "../support/cli.js";

const MIB = 2 ** 20;
const batch = { path: "/v1/batches" };
const zeros = (size) => ["file", Buffer.alloc(size)];

async function startApi(options = {}) {
  const app = await startApp(options);
  await app.serve();
  const { job, upload, idempotencyKey } = app.prisma;
  const stored = async () =>
    (await job.count()) +
    (await app.prisma.batch.count()) +
    (await upload.count()) +
    (await idempotencyKey.count());
  return { ...app, stored };
}

/** Sends a request's head and the start of its body, and leaves the connection open. */
function startRequest(app, length, body, key = app.tenant.apiKey) {
  const socket = connect(app.port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  let answer = "";
  socket.on("data", (bytes) => {
    answer += bytes;
  });
  const head = `Authorization: Bearer ${key}\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: ${length}`;
  socket.write(`POST /v1/documents HTTP/1.1\r\nHost: h\r\n${head}\r\n\r\n${body}`);
  return { socket, status: () => until("an answer", () => Number(answer.split(" ")[1])) };
}
const FILE_START = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.pdf"\r\n\r\n%PDF';

test("a bad form gets a 4xx that names the cause, and stores nothing", async () => {
  const app = await startApi({ webhookAllowHttp: false, webhookAllowNetworks: "" });
  const [url, ref] = [(text) => ["callback_url", text], (text) => ["external_item_ref", text]];
  for (const [status, message, parts, options] of [
    [422, "file: is required", [ref("a")]],
    [422, "file: file 1 is empty", [zeros(0)]],
    [422, "file: file 2 is empty", [pdf(), zeros(0)], batch],
    [422, "file=@path", [["file", "invoice.pdf"]]],
    [422, "file: is repeated", [pdf(), pdf()]],
    [422, "callback_url: is repeated", [pdf(), url("https://a.example"), url("https://b.example")]],
    [422, "callbackUrl: is an unknown field", [pdf(), ["callbackUrl", "https://a.example"]]],
    [422, "__proto__: is an unknown field", [["__proto__", "x"], pdf()]],
    [422, "external_batch_ref: is an unknown field", [pdf(), ["external_batch_ref", "x"]]],
    [422, "callback_url: must be text", [pdf(), url(Buffer.from("x"))]],
    [422, "callback_url: must use https", [pdf(), url("http://h.example/")]],
    [422, "callback_url: must be a public address", [pdf(), url("https://0x7f.1/")]],
    [422, "callback_url: is too long", [pdf(), url("x".repeat(20_000))]],
    [422, "external_item_ref: must not contain a NUL", [pdf(), ref("a\0b")]],
    [422, "external_item_ref: must have at most 255", [pdf(), pdf(), ref("a"), ref("x".repeat(256))], batch],
    [422, "external_item_ref: came 1 times for 2 files", [pdf(), pdf(), ref("a")], batch],
    [
      422,
      "Idempotency-Key: must have at most 255",
      [pdf()],
      { headers: { "idempotency-key": "k".repeat(256) } },
    ],
    [413, "25 MiB", [zeros(25 * MIB + 1)]],
    [413, "25 MiB each", [pdf(), zeros(25 * MIB + 1)], batch],
    [413, "100 files", Array(101).fill(pdf()), batch],
    [413, "100 MiB", [...Array(4).fill(zeros(25 * MIB)), zeros(1)], batch],
  ]) {
    const answer = await app.upload(parts, options);
    expect([answer.status, answer.body.error?.message]).toEqual([status, expect.stringContaining(message)]);
  }
  expect(await app.stored()).toBe(0);
});

test("a body that is not a whole multipart form is refused", async () => {
  const app = await startApi();
  const form = "multipart/form-data; boundary=b";
  const latin1 = `${FILE_START}\r\n--b\r\nContent-Disposition: form-data; name="external_item_ref"\r\n\r\ncaf\xe9\r\n--b--`;
  for (const [status, type, body] of [
    [415, "application/json", '{"file":"a.pdf"}'],
    [415, "application/pdf", "%PDF"],
    [415, "nonsense", "x"],
    [400, "multipart/form-data", FILE_START],
    [400, form, ""],
    [400, form, "no boundary in here"],
    [400, form, FILE_START],
    [400, form, `${FILE_START}\r\n--b\r\n`],
    [400, form, "--b\r\nnot a header\r\n\r\nx\r\n--b--"],
    [422, form, "--b\r\nContent-Disposition: form-data\r\n\r\nx\r\n--b--"],
    [400, form, `${FILE_START}\r\n${FILE_START.replace("a.pdf", 'a"b.pdf')}\r\n--b--`],
    [400, form, `${FILE_START}\r\n--b\r\nContent-Type: text/plain\r\n\r\nx\r\n--b--`],
    [422, form, Buffer.from(latin1, "latin1")],
  ]) {
    const answer = await app.api("/v1/documents", {
      method: "POST",
      headers: { "content-type": type },
      body,
    });
    expect([answer.status, typeof answer.body.error?.message], `${type} ${body}`).toEqual([status, "string"]);
  }
  expect(await app.stored()).toBe(0);
});

test("a wrong key and an announced excess are refused before the body is sent", async () => {
  const app = await startApi({ uploadIdleTimeoutMs: 600_000 });
  expect(await startRequest(app, MIB, "", "wrong").status()).toBe(401);
  expect(await startRequest(app, 1000 * MIB, "").status()).toBe(413);
});

test("an upload that stalls or trickles gets 408, and one that is cut off leaves nothing", async () => {
  const app = await startApi({ uploadIdleTimeoutMs: 400 });
  startRequest(app, MIB, FILE_START).socket.end();
  const [stalled, trickling] = [startRequest(app, MIB, FILE_START), startRequest(app, MIB, FILE_START)];
  const drip = setInterval(() => trickling.socket.write("x"), 50);
  onTestFinished(() => clearInterval(drip));
  expect([await stalled.status(), await trickling.status()]).toEqual([408, 408]);
  expect(await app.stored()).toBe(0);
  expect(app.logs.filter(({ level }) => level === "error")).toEqual([]);
});

test("uploads at the limits are stored whole and in order", async () => {
  const app = await startApi();
  const [largest, small] = [randomBytes(25 * MIB), randomBytes(70_000)];
  const { body } = await app.upload(
    [
      ["file", small],
      ["file", largest],
      ["file", small],
    ],
    batch,
  );
  const read = await Promise.all(body.documents.map(({ id }) => readUpload(app.context.pool, id)));
  expect([small, largest, small].map((bytes, at) => bytes.equals(read[at]))).toEqual([true, true, true]);

  const refs = Array.from({ length: 100 }, (_, n) => (n === 0 ? "📄".repeat(255) : n === 1 ? "" : `${n}`));
  const hundred = await app.upload(
    refs.flatMap((ref) => [["external_item_ref", ref], pdf()]),
    batch,
  );
  expect(hundred.body.documents.map((document) => document.external_item_ref ?? "")).toEqual(refs);
});

test.runIf(process.platform === "linux")(
  "many large uploads at once take less than half the memory that they hold",
  async () => {
    const app = await startApp({ uploadIdleTimeoutMs: 60_000 });
    const { child } = await startServe({ ...app.settings, port: app.port }, "api");
    const peak = () => 1024 * /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1];
    await app.upload([pdf()]);
    const before = peak();
    const file = zeros(25 * MIB);
    const answers = await Promise.all(Array.from({ length: 24 }, () => app.upload([file])));
    expect(answers.map(({ status }) => status)).toEqual(Array(24).fill(202));
    expect(peak() - before).toBeLessThan((24 * 25 * MIB) / 2);
  },
);

describe("Idempotency-Key", () => {
  const keyed = (options = {}) => ({ headers: { "idempotency-key": "order-1" }, ...options });

  test.each(["/v1/documents", "/v1/batches"])(
    "makes repeated and concurrent requests to %s one",
    async (path) => {
      const app = await startApi();
      const files = path === "/v1/batches" ? [pdf("A"), pdf("B")] : [pdf("A")];
      const send = () => app.upload(files, keyed({ path }));
      const answers = [...(await Promise.all([send(), send(), send(), send()])), await send()];
      expect(answers.map(({ status, body }) => [status, body])).toEqual(
        Array(5).fill([202, answers[0].body]),
      );
      expect(await app.prisma.job.count()).toBe(files.length);
    },
  );

  test("gets 409 with another file, field or route, and belongs to one tenant", async () => {
    const app = await startApi();
    expect((await app.upload([zeros(0)], keyed())).status).toBe(422);
    const first = await app.upload([pdf("A")], keyed());
    for (const [parts, options] of [
      [[pdf("B")]],
      [[pdf("A"), ["external_item_ref", "x"]]],
      [[pdf("A"), ["callback_url", "https://h.example/"]]],
      [[pdf("A")], batch],
    ]) {
      expect(await app.upload(parts, keyed(options))).toMatchObject({
        status: 409,
        body: { error: { code: "idempotency_conflict" } },
      });
    }
    const other = await app.docsfra.createTenant({ name: "other" });
    const theirs = await app.upload([pdf("A")], keyed({ key: other.apiKey }));
    expect([theirs.status, theirs.body.id === first.body.id]).toEqual([202, false]);
  });
});

test("a tenant's uploads beyond 16 wait their turn, and another tenant's do not", async () => {
  const app = await startApi({ uploadIdleTimeoutMs: 600_000 });
  const other = await app.docsfra.createTenant({ name: "other" });
  const slow = Array.from({ length: 16 }, () => startRequest(app, MIB, FILE_START));
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const queued = app.upload([pdf()]);
  expect((await app.upload([pdf()], { key: other.apiKey })).status).toBe(202);
  expect(await app.prisma.job.count({ where: { tenantId: app.tenant.id } })).toBe(0);
  for (const { socket } of slow) socket.destroy();
  expect((await queued).status).toBe(202);
});
