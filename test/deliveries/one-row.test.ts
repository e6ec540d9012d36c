// Whatever happens to one row, the others go on.
import { expect, test } from "vitest";
import { deferred } from "../../src/async/deferred.js";
import { startApp } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";

const lock = (tx, jobId) =>
  tx.$queryRaw`select 1 from docsfra.deliveries where subject_id = ${jobId}::uuid for update`;

test("a waiting delivery that a transaction has locked waits alone, and goes once it is free", async () => {
  const [app, receiver] = [await startApp({ webhookMaxPerOrigin: 1 }), await startReceiver()];
  const [locked, ...others] = await app.completeMany(4, { callbackUrl: receiver.url });
  await app.transact(async (tx) => {
    await lock(tx, locked);
    await app.docsfra.startWorker();
    for (const id of others) await app.settled(id);
  });
  await app.settled(locked);
  expect(receiver.requests.map(({ payload }) => payload.id)).toEqual([...others, locked]);
});

test("while one in flight is locked the others are recorded, and none is sent twice", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(hang)];
  await app.docsfra.startWorker();
  const [locked, ...others] = await app.completeMany(8, { callbackUrl: receiver.url });
  await receiver.request(8);
  await app.transact(async (tx) => {
    await lock(tx, locked);
    for (const { response } of receiver.requests) response.end();
    for (const id of others) await app.settled(id);
  });
  expect(await app.settled(locked)).toMatchObject({ state: "delivered", attemptCount: 1 });
  expect(receiver.requests).toHaveLength(8);
});

test.each(["has been erased", "is being erased"])(
  "a job that %s while its group's bodies are made fails alone",
  async (when) => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    const { promise: allowed, resolve: allow } = deferred();
    let asked = 0;
    async function resultLinks() {
      asked++;
      await allowed;
      return { markdownUrl: "https://h.example/a", jsonUrl: "https://h.example/b" };
    }
    const host = await app.instance({ resultLinks });
    const ids = [];
    for (let n = 0; n < 6; n++) ids.push(await app.newJob({ callbackUrl: receiver.url }));
    for (const id of ids) await app.transact((tx) => host.completeJob(tx, id, { pageCount: 1 }));
    const [doomed, ...others] = ids;
    await host.startWorker();
    await expect.poll(() => asked).toBe(6);

    async function letTheOthersGo() {
      allow();
      for (const id of others)
        expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
    }
    await app.transact(async (tx) => {
      await host.deleteJob(tx, doomed);
      if (when === "is being erased") await letTheOthersGo();
    });
    await letTheOthersGo();
    expect([asked, receiver.requests.length]).toEqual([6, 5]);
    expect(app.logs.filter(({ level }) => level === "error")).toEqual([]);
    expect((await host.status()).stalled).toBe(false);
  },
);

test("a delivery that is locked just when its body is stored goes out once it is free", async () => {
  const [app, receiver] = [await startApp({ webhookTimeoutMs: 300_000 }), await startReceiver()];
  const [asked, locked] = [deferred(), deferred()];
  const links = { markdownUrl: "https://h.example/a", jsonUrl: "https://h.example/b" };
  const host = await app.instance({
    resultLinks: () => Promise.resolve(asked.resolve()).then(() => locked.promise.then(() => links)),
  });
  const id = await app.newJob({ callbackUrl: receiver.url });
  await app.transact((tx) => host.completeJob(tx, id, { pageCount: 1 }));
  await host.startWorker();
  await asked.promise;
  await app.transact(async (tx) => {
    await lock(tx, id);
    locked.resolve();
    await tx.$queryRaw`select 1 from pg_sleep(1)`;
  });
  expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
});

test("an open erasure that takes a lane with it holds up no attempt to that origin", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  await app.docsfra.startWorker();
  const erased = await app.complete(receiver.url);
  await app.attempted(erased);
  await app.transact(async (tx) => {
    await app.docsfra.deleteJob(tx, erased);
    expect((await app.attempted(await app.complete(receiver.url))).statusCode).toBe(500);
  });
});

test("a worker goes on after a test has emptied every table", async () => {
  const [app, receiver] = [
    await startApp({ webhookMaxPerOrigin: 1, webhookTimeoutMs: 300_000 }),
    await startReceiver(),
  ];
  await app.docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));
  const tables = await app.sql(
    "select schemaname || '.' || tablename as name from pg_tables where schemaname = 'docsfra' and tablename <> '_prisma_migrations'",
  );
  // TRUNCATE may lose a deadlock with a worker's statement, which a host's test set-up would repeat too.
  await expect
    .poll(() => app.sql(`truncate ${tables.map(({ name }) => name)}`).catch(() => "again"))
    .toEqual([]);

  const { id: tenantId } = await app.docsfra.createTenant({ name: "after" });
  expect((await app.settled(await app.complete(receiver.url, { tenantId }))).state).toBe("delivered");
});
