import { expect, test } from "vitest";
import { seedStatement } from "../../scripts/bench/seed.js";
import { startApp } from "../support/app.js";
import { startServe } from "../support/cli.js";
import { startReceiver } from "../support/receiver.js";

test.each([
  ["a misspelt type", (tenantId) => ({ type: "replay", tenantId })],
  [
    "an erasure with dryRun, which it lacks",
    (tenantId) => ({ type: "deleteTenant", tenantId, dryRun: true }),
  ],
  ["an erasure with no tenant", () => ({ type: "deleteTenant" })],
  ["a misspelt dryRun", (tenantId) => ({ type: "replayAll", filter: { tenantId }, dryrun: true })],
  ["a tenant outside the filter", (tenantId) => ({ type: "replayAll", filter: {}, tenantId })],
  ["a replay of what is pending", () => ({ type: "replayAll", filter: { state: "pending" } })],
])("startTask refuses %s, and starts nothing", async (_, requestFor) => {
  const { docsfra, tenant, sql } = await startApp();
  await expect(docsfra.startTask(requestFor(tenant.id))).rejects.toMatchObject({ code: "invalid_field" });
  expect(await sql("select from docsfra.tasks")).toEqual([]);
});

test("a bulk replay waits for a worker, outlasts the one that dies with it, and counts each webhook once", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.sql(
    ...seedStatement({
      count: 2500,
      tenants: [app.tenant.id],
      url: receiver.url,
      origins: 1,
      finished: true,
      withHistory: false,
    }),
  );
  await app.docsfra.updateTenant(app.tenant.id, { paused: true });
  const asking = await app.instance();
  const { id } = await asking.startTask({ type: "replayAll", filter: { state: "delivered" } });
  await asking.close();
  await app.sql("update docsfra.tasks set seen_at = now() - interval '1 minute'");
  expect((await app.docsfra.status()).problems).toEqual([
    expect.stringMatching(/^bulk tasks.*no webhooks worker/),
  ]);

  await app.transact(async (tx) => {
    // The second page's replays wait for this lock, so the worker dies in the middle of the task.
    await tx.$executeRaw`insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, state, finished_at)
      select gen_random_uuid(), event_id, subject_id, tenant_id, 2, 'skipped', now() from docsfra.deliveries
      where state = 'delivered' order by created_at desc offset 1500 limit 1`;
    const doomed = await startServe(app.settings);
    await expect.poll(() => app.docsfra.getTask(id)).toMatchObject({ state: "running", count: 1000 });
    await doomed.kill();
    await expect
      .poll(() =>
        app.sql(
          "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
        ),
      )
      .toEqual([]);
    await tx.$executeRaw`delete from docsfra.deliveries where state = 'skipped'`;
  });
  await app.sql("update docsfra.tasks set seen_at = now()");
  await app.docsfra.startWorker();
  await expect.poll(() => app.docsfra.getTask(id)).toMatchObject({ state: "done", count: 2475 });
  expect(await app.prisma.delivery.count({ where: { state: "pending" } })).toBe(2475);
});

test("an erasure closes its tenant at once, and never takes a later tenant of the same id", async () => {
  const app = await startApp();
  const { apiKey } = await app.docsfra.createTenant({ id: "reused", name: "first" });
  const { id } = await app.docsfra.startTask({ type: "deleteTenant", tenantId: "reused" });
  expect(await app.docsfra.authenticate(apiKey)).toBeNull();
  await app.docsfra.deleteTenant("reused");
  await app.docsfra.createTenant({ id: "reused", name: "second" });
  await app.docsfra.runDueWork();
  expect(await app.docsfra.getTask(id)).toMatchObject({ state: "done", count: 0 });
  expect(await app.docsfra.getTenant("reused")).toMatchObject({ name: "second", erasing: false });
});

test("an erasure that waits in vain for a lock keeps its count, and lets another task finish", async () => {
  const app = await startApp({ databaseTimeoutMs: 1000 });
  const ids = await app.completeMany(100);
  await app.transact(async (tx) => {
    await tx.$queryRaw`select 1 from docsfra.jobs where id = ${ids[50]}::uuid for update`;
    const erasure = await app.docsfra.startTask({ type: "deleteTenant", tenantId: app.tenant.id });
    const other = await app.docsfra.startTask({ type: "replayAll", filter: {} });
    await app.docsfra.runDueWork();
    expect([await app.docsfra.getTask(erasure.id), await app.docsfra.getTask(other.id)]).toMatchObject([
      { state: "running", count: 20 },
      { state: "done" },
    ]);
  });
  await app.sql("update docsfra.tasks set seen_at = now()");
  await app.docsfra.runDueWork();
  expect(await app.sql("select state, count from docsfra.tasks order by id limit 1")).toEqual([
    { state: "done", count: 100 },
  ]);
});
