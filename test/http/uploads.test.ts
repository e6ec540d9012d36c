import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { COMPLETION, pdf, startApp, until } from "../support/app.js";
import { startServe } from "../support/cli.js";
import { FILE_START, FORM, MIB, MOUNTS, outcome, startApi } from "./mounts.js";

const batch = { path: "/v1/batches" };
const zeros = (size) => ["file", Buffer.alloc(size)];
const keyed = (options = {}) => ({ headers: { "idempotency-key": "order-1" }, ...options });
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

const stored = async ({ prisma: { job, batch, upload, idempotencyKey } }) =>
  (await job.count()) + (await batch.count()) + (await upload.count()) + (await idempotencyKey.count());

const sendRaw = (app, body, type = FORM) =>
  app.api("/v1/documents", {
    method: "POST",
    headers: { "content-type": type },
    body: Buffer.from(body, "latin1"),
  });

const part = (disposition, type, value) =>
  `--b\r\nContent-Disposition: form-data; ${disposition}\r\n${type && `Content-Type: ${type}\r\n`}\r\n${value}\r\n`;

/** Starts a reader, and gives the hash of each document that it is handed, by job. */
async function startHashing(app) {
  const hashes = {};
  const reader = await app.instance({
    async processDocument({ id, bytes }) {
      hashes[id] = sha256(bytes);
      return COMPLETION;
    },
  });
  await reader.startWorker({ roles: ["processor"] });
  return (id) => until("the document", () => hashes[id]);
}

describe.each(MOUNTS)("in %s", (mount) => {
  test("a bad form gets a 4xx that names the cause, and stores nothing", async () => {
    const app = await startApi(mount, { webhookAllowHttp: false, webhookAllowNetworks: "" });
    const [url, ref] = [(text) => ["callback_url", text], (text) => ["external_item_ref", text]];
    const longKey = { headers: { "idempotency-key": "k".repeat(256) } };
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
      [
        422,
        "external_item_ref: must have at most 255",
        [pdf(), pdf(), ref("a"), ref("x".repeat(256))],
        batch,
      ],
      [422, "external_item_ref: came 1 times for 2 files", [pdf(), pdf(), ref("a")], batch],
      [422, "Idempotency-Key: must have at most 255", [pdf()], longKey],
      [413, "25 MiB", [zeros(25 * MIB + 1)]],
      [413, "100 files", Array(101).fill(pdf()), batch],
    ]) {
      const answer = await app.upload(parts, options);
      expect([answer.status, answer.body.error?.message]).toEqual([status, expect.stringContaining(message)]);
    }

    for (const [status, type, body] of [
      [415, "application/json", '{"file":"a.pdf"}'],
      [415, "application/pdf", "%PDF"],
      [415, "nonsense", "x"],
      [400, "multipart/form-data", FILE_START],
      [400, FORM, ""],
      [400, FORM, "no boundary in here"],
      [400, FORM, FILE_START],
      [400, FORM, `${FILE_START}\r\n--b\r\n`],
      [400, FORM, `${FILE_START}\r\n--but the file goes on\r\n--b--`],
      [400, FORM, "--b\r\nnot a header\r\n\r\nx\r\n--b--"],
      [400, FORM, `--b\r\nX-Long: ${"x".repeat(20_000)}\r\n\r\nx\r\n--b--`],
      [422, FORM, "--b\r\nContent-Disposition: form-data\r\n\r\nx\r\n--b--"],
      [400, FORM, `${FILE_START}\r\n${FILE_START.replace("a.pdf", 'a"b.pdf')}\r\n--b--`],
      [400, FORM, `${FILE_START}\r\n--b\r\nContent-Type: text/plain\r\n\r\nx\r\n--b--`],
      [413, FORM, "--b\r\nA: b\r\n\r\n\r\n".repeat(2000)],
      [422, FORM, `${FILE_START}\r\n${part('name="external_item_ref"', "", "caf\xe9")}--b--`],
    ]) {
      const answer = await sendRaw(app, body, type);
      const seen = [answer.status, typeof answer.body.error?.message];
      expect(seen, `${type} ${body.slice(0, 200)}`).toEqual([status, "string"]);
    }
    expect([await stored(app), app.errors()]).toEqual([0, []]);
  });

  test("uploads are stored whole and in order, also with no filename or in another charset", async () => {
    const app = await startApi(mount);
    const hashOf = await startHashing(app);
    const files = [randomBytes(70_000), randomBytes(2 * MIB), randomBytes(1)];
    const parts = files.map((bytes) => ["file", bytes]);
    const { body } = await app.upload([...parts, ["external_batch_ref", "b"]], batch);
    expect(body).toMatchObject({ id: body.documents[0].batch_id, external_batch_ref: "b" });
    expect(await Promise.all(body.documents.map(({ id }) => hashOf(id)))).toEqual(files.map(sha256));

    for (const [file, fileType, refType, refBytes, ref] of [
      ['name="file"', "application/pdf", "text/plain; charset=ISO-8859-15", "order 1", "order 1"],
      ['name="file"; filename=""', "image/png", 'text/plain;charset="iso-8859-15"', "5 \xa4", "5 €"],
      ["name=file", "application/pdf; charset=UTF-8", "text/plain; charset=Shift_JIS", "\x93\xfa", "日"],
      ['name="file"; filename="a.txt"', "text/plain", "text/plain; charset=ISO8859_15_FDIS", "a", "a"],
      ['name="file"; filename="a.pdf"', "", "application/octet-stream", "\xc3\xa7", "ç"],
    ]) {
      const content = part(file, fileType, files[0].toString("latin1"));
      const answer = await sendRaw(
        app,
        `${content}${part('name="external_item_ref"', refType, refBytes)}--b--`,
      );
      expect([answer.status, answer.body.external_item_ref], refType).toEqual([202, ref]);
      expect(await hashOf(answer.body.id)).toBe(sha256(files[0]));
      expect(answer.headers.get("location")).toBe(`/docs/v1/jobs/${answer.body.id}`);
    }
  });

  test("a wrong key, an announced excess and a full backlog are refused before the body is sent", async () => {
    const app = await startApi(mount, { uploadIdleTimeoutMs: 600_000, uploadMaxWaiting: 1 });
    expect(await app.startRequest({ key: "wrong" }).status()).toBe(401);
    expect(await app.startRequest({ length: 1000 * MIB }).status()).toBe(413);

    const first = await app.upload([pdf()], keyed());
    const refused = app.startRequest();
    expect(await refused.status()).toBe(429);
    await expect.poll(refused.answer).toMatch(/retry-after: \d+\r.*too_many_uploads/is);
    expect(await app.upload([pdf()], keyed())).toMatchObject({ status: 202, body: first.body });
    expect(outcome(await app.upload([pdf("Other")], keyed()))).toBe("409 idempotency_conflict");
  });

  test("a body that stalls or trickles gets 408, and one that is cut off leaves nothing", async () => {
    const app = await startApi(mount, { uploadIdleTimeoutMs: 200 });
    app.startRequest({ body: FILE_START }).socket.end();
    const requests = [
      app.startRequest({ body: FILE_START }),
      app.startRequest({ body: FILE_START }),
      app.startRequest({ path: "/v1/webhook-tests", length: 100, body: "{" }),
    ];
    const drip = setInterval(() => requests[0].socket.write("x"), 50);
    onTestFinished(() => clearInterval(drip));
    expect(await Promise.all(requests.map(({ status }) => status()))).toEqual([408, 408, 408]);
    await Promise.all(requests.map(({ closed }) => closed()));
    expect([await stored(app), app.errors()]).toEqual([0, []]);
  });

  test("a tenant's uploads beyond 16 wait their turn, and another tenant's do not", async () => {
    const app = await startApi(mount, { uploadIdleTimeoutMs: 600_000 });
    const other = await app.docsfra.createTenant({ name: "other" });
    const checks = vi.spyOn(app.docsfra, "checkUploadRoom");
    const admitted = (count) =>
      expect
        .poll(() => checks.mock.settledResults.filter(({ type }) => type === "fulfilled"))
        .toHaveLength(count);
    const slow = Array.from({ length: 16 }, () => app.startRequest({ body: FILE_START }));
    await admitted(16);
    const queued = app.upload([pdf()]);
    await admitted(17);
    expect((await app.upload([pdf()], { key: other.apiKey })).status).toBe(202);
    expect((await app.api("/v1/jobs")).body.jobs).toEqual([]);
    for (const { socket } of slow) socket.destroy();
    expect((await queued).status).toBe(202);
  });
});

test("uploads at the limits are stored, and a batch of one byte more is not", async () => {
  const app = await startApi("node:http");
  const tooLarge = await app.upload([...Array(4).fill(zeros(25 * MIB)), zeros(1)], batch);
  expect([tooLarge.status, tooLarge.body.error.message]).toEqual([413, expect.stringContaining("100 MiB")]);
  expect(await stored(app)).toBe(0);

  const refs = Array.from({ length: 100 }, (_, n) => (n === 0 ? "📄".repeat(255) : n === 1 ? "" : `${n}`));
  const largest = randomBytes(25 * MIB);
  const { id } = (await app.upload([["file", largest]])).body;
  const parts = refs.flatMap((ref) => [["external_item_ref", ref], pdf()]);
  const { documents } = (await app.upload(parts, batch)).body;
  expect(documents.map((document) => document.external_item_ref ?? "")).toEqual(refs);
  expect(await (await startHashing(app))(id)).toBe(sha256(largest));
});

test.runIf(process.platform === "linux")(
  "many large uploads at once take less memory than they hold",
  async () => {
    const app = await startApp({ uploadIdleTimeoutMs: 60_000 });
    // This process has enough work to be worth optimizing, and its memory should be as in production.
    const env = { NODE_OPTIONS: "" };
    const { child } = await startServe({ ...app.settings, port: app.port }, "api", { env });
    const peak = () => 1024 * /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1];
    await app.upload([pdf()]);
    const before = peak();
    const file = zeros(25 * MIB);
    const answers = await Promise.all(Array.from({ length: 12 }, () => app.upload([file])));
    expect(answers.map(({ status }) => status)).toEqual(Array(12).fill(202));
    expect(peak() - before).toBeLessThan(12 * 25 * MIB);
  },
  300_000,
);

describe("Idempotency-Key", () => {
  test.each(["/v1/documents", "/v1/batches"])(
    "makes repeated and concurrent requests to %s one",
    async (path) => {
      const app = await startApi("node:http");
      const files = path === "/v1/batches" ? [pdf("A"), pdf("B")] : [pdf("A")];
      const send = () => app.upload(files, keyed({ path }));
      const answers = [...(await Promise.all([send(), send(), send(), send()])), await send()];
      expect(answers.map(({ status, body }) => [status, body])).toEqual(
        Array(5).fill([202, answers[0].body]),
      );
      expect(await app.prisma.job.count()).toBe(files.length);
    },
  );

  test("gets 409 with another field or route, and belongs to one tenant", async () => {
    const app = await startApi("node:http");
    expect((await app.upload([zeros(0)], keyed())).status).toBe(422);
    const first = await app.upload([pdf("A")], keyed());
    for (const [parts, options] of [
      [[pdf("A"), ["external_item_ref", "x"]]],
      [[pdf("A"), ["callback_url", "https://h.example/"]]],
      [[pdf("A")], batch],
    ]) {
      expect(outcome(await app.upload(parts, keyed(options)))).toBe("409 idempotency_conflict");
    }
    const other = await app.docsfra.createTenant({ name: "other" });
    const theirs = await app.upload([pdf("A")], keyed({ key: other.apiKey }));
    expect([theirs.status, theirs.body.id === first.body.id]).toEqual([202, false]);
  });
});
