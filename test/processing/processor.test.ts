import { expect, test } from "vitest";
import { startNode } from "../../scripts/harness/processes.js";
import { claim } from "../../src/processing/uploads.js";
import { deferred } from "../../src/queue/deferred.js";
import { COMPLETION, pdf, startApp, startEverything } from "../support/app.js";
import { startServe } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

const named = (name) => ["file", Buffer.from(name)];
const nameOf = ({ bytes }) => Buffer.from(bytes).toString();

test("processDocument replaces the reader, and the upload is deleted when its job ends", async () => {
  const [release, seen] = [deferred(), []];
  const app = await startApp({ processDocument: (document) => seen.push(document) && release.promise });
  await app.serve();
  await app.docsfra.startWorker();
  const { id } = (await app.upload([named("any format")])).body;
  await expect.poll(() => seen.map(nameOf)).toEqual(["any format"]);
  expect((await app.api(`/v1/jobs/${id}`)).body).toMatchObject({ status: "processing", event: null });
  release.resolve(COMPLETION);
  await app.settled(id);
  expect([await app.prisma.upload.count(), await app.prisma.uploadChunk.count()]).toEqual([0, 0]);
});

test.each([
  ["hangs", "processing_timeout", () => new Promise(() => {})],
  ["throws", "processing_failed", () => Promise.reject(new Error("NUL \0 and a secret"))],
  ["returns nonsense", "processing_failed", () => ({ pageCount: -1 })],
  ["returns nothing", "processing_failed", () => undefined],
])(
  "a reader that %s gets three tries, and then the job fails with its webhook",
  async (_name, code, read) => {
    let tries = 0;
    const processDocument = () => ++tries && read();
    const [app, receiver] = [
      await startEverything({ processDocument, processorTimeoutMs: 200 }),
      await startReceiver(),
    ];
    await app.upload([pdf(), ["callback_url", receiver.url]]);
    const { error } = (await receiver.request()).payload;
    expect([error.code, tries]).toEqual([code, 3]);
    expect(error.message).not.toContain("secret");
  },
);

test.each([
  [1, "completed"],
  [3, "failed"],
])("a document during which the process died %i times ends as %s", async (deaths, status) => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.serve();
  const { id } = (await app.upload([pdf(), ["callback_url", receiver.url]])).body;
  const script = `import { createDocsfra } from "docsfra";
    const processDocument = () => process.kill(process.pid, "SIGKILL");
    await (await createDocsfra({ ...${JSON.stringify(app.settings)}, processDocument })).startWorker();`;
  for (let death = 0; death < deaths; death++) {
    await startNode(["--input-type=module", "--eval", script], {}).exited;
    expect((await app.api(`/v1/jobs/${id}`)).body.status).toBe("processing");
    await app.sql("update docsfra.uploads set lease_until = now()");
  }
  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  expect((await receiver.request()).payload.status).toBe(status);
});

test("a tenant's large batch does not stand in front of another's one document", async () => {
  const order = [];
  const app = await startApp({
    processorConcurrency: 1,
    processDocument: (document) => order.push(nameOf(document)) && COMPLETION,
  });
  await app.serve();
  const other = await app.docsfra.createTenant({ name: "other" });
  await app.upload(Array(20).fill(named("batch")), { path: "/v1/batches" });
  await app.upload([named("single")], { key: other.apiKey });
  await app.docsfra.startWorker();
  await expect.poll(() => app.prisma.upload.count()).toBe(0);
  expect([order.length, order.indexOf("single")]).toEqual([21, 1]);
});

test("a tenant's slow documents leave a slot for others", async () => {
  const [release, started] = [deferred(), []];
  const app = await startEverything({
    processDocument: (document) =>
      nameOf(document) === "slow" ? started.push(1) && release.promise : COMPLETION,
  });
  await app.upload(Array(5).fill(named("slow")), { path: "/v1/batches" });
  await expect.poll(() => started.length).toBe(2);
  const other = await app.docsfra.createTenant({ name: "other" });
  await app.settled((await app.upload([named("quick")], { key: other.apiKey })).body.id);
  expect(started).toHaveLength(2);
  release.resolve(COMPLETION);
});

test("close() lets a document finish, and hands back one that outlasts it with its try refunded", async () => {
  const [release, started] = [deferred(), []];
  const app = await startApp();
  await app.serve();
  const processDocument = (document) =>
    started.push(1) && (nameOf(document) === "short" ? release.promise : new Promise(() => {}));
  const worker = await app.instance({ processDocument });
  await worker.startWorker();
  const [short, long] = (await app.upload([named("short"), named("long")], { path: "/v1/batches" })).body
    .documents;
  await expect.poll(() => started.length).toBe(2);
  const closed = worker.close();
  release.resolve(COMPLETION);
  await closed;
  expect((await app.api(`/v1/jobs/${short.id}`)).body.status).toBe("completed");
  expect(await app.prisma.upload.findMany()).toMatchObject([{ jobId: long.id, tries: 0, leaseUntil: null }]);
});

test("a processor that freezes before its commit does not keep the job from others", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.serve();
  const { id } = (await app.upload([pdf(), ["callback_url", receiver.url]])).body;
  // Our lock on the results holds the processor inside its transaction until it is frozen.
  await app.transact(async (tx) => {
    await tx.$executeRaw`lock docsfra.results`;
    const frozen = await startServe({ ...app.settings, databaseTimeoutMs: 60_000 }, "processor");
    const waiting = "select from pg_locks where relation = 'docsfra.results'::regclass and not granted";
    await expect.poll(() => app.sql(waiting)).toHaveLength(1);
    frozen.child.kill("SIGSTOP");
  });
  await app.docsfra.startWorker({ roles: ["webhooks", "processor"] });
  expect((await receiver.request()).payload).toMatchObject({ id, status: "completed" });
});

test("the last slot goes to a tenant that has none, and documents on a later try go one at a time", async () => {
  const app = await startApp();
  await app.serve();
  const other = await app.docsfra.createTenant({ name: "other" });
  for (const { apiKey } of [app.tenant, other])
    await app.upload([pdf(), pdf()], { path: "/v1/batches", key: apiKey });
  const { pool } = app.context;
  const first = await claim(pool, null, [], false);
  const second = await claim(pool, first.tenantId, [first], false);
  expect([first.tenantId, second.tenantId]).toEqual([app.tenant.id, other.id]);
  expect(await claim(pool, null, [first, second], true)).toBeUndefined();

  await app.sql("update docsfra.uploads set tries = 1, lease_until = null");
  expect(await claim(pool, null, [await claim(pool, null, [], false)], false)).toBeUndefined();
});
