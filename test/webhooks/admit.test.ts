// The relay is run pass by pass, with no worker, so nothing here depends on timing.
import { expect, test } from "vitest";
import { installQueue } from "../../src/queue/schema.js";
import { admit } from "../../src/webhooks/admit.js";
import { startApp } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";

async function startRelay(limits) {
  const app = await startApp(limits);
  const { pool, settings } = app.context;
  await installQueue(pool);
  return {
    ...app,
    pass: () => admit(pool, settings),
    async passes() {
      while ((await admit(pool, settings)).more);
    },
    async tenantWith(backlog) {
      const { id } = await app.docsfra.createTenant({ name: "tenant" });
      for (const [host, count] of Object.entries(backlog)) {
        await app.completeMany(count, { tenantId: id, callbackUrl: `https://${host}/${Math.random()}` });
      }
      return id;
    },
    async inFlight(column) {
      const rows = await app.sql(
        `select ${column} as key, count(*)::int from docsfra.deliveries where phase = 'leased' group by 1`,
      );
      return Object.fromEntries(rows.map(({ key, count }) => [key.replace("https://", ""), count]));
    },
    finishAll: () =>
      app.sql(`update docsfra.deliveries set state = 'delivered', phase = null, run_at = null, lease = null,
        lease_until = null, attempt_count = 1, finished_at = now() where phase = 'leased'`),
  };
}

test("an origin and a tenant each stop at their limit, and a tenant's origins share its slots", async () => {
  const relay = await startRelay({ webhookMaxPerOrigin: 4, webhookMaxPerTenant: 6 });
  await relay.tenantWith({ single: 10 });
  await relay.tenantWith({ a: 10, b: 10, c: 10 });
  await relay.tenantWith({ big: 10, small: 1 });
  await relay.passes();
  expect(await relay.inFlight("origin")).toEqual({ single: 4, a: 2, b: 2, c: 2, big: 4, small: 1 });
});

test("one webhook goes in the next pass, whatever other tenants have in flight or waiting", async () => {
  const relay = await startRelay({ webhookMaxPerOrigin: 5 });
  for (let n = 0; n < 20; n++) await relay.tenantWith({ shared: 15 });
  await relay.passes();
  const healthy = await relay.tenantWith({ shared: 1 });
  expect((await relay.pass()).admitted).toBe(1);
  expect((await relay.inFlight("tenant_id"))[healthy]).toBe(1);
});

test("waiting writes nothing: no attempt, no queue job, no row version", async () => {
  const relay = await startRelay({ webhookMaxPerOrigin: 2 });
  await relay.tenantWith({ a: 10 });
  await relay.passes();
  const snapshot = () =>
    relay.sql(`select xmin::text from docsfra.deliveries union all select xmin::text from docsfra.relay
      union all select xmin::text from docsfra_queue._private_jobs`);
  const before = await snapshot();
  expect(await relay.pass()).toEqual({ admitted: 0, more: false });
  expect(await snapshot()).toEqual(before);
});

test("tenants that hang one after another leave slots for the next", async () => {
  const relay = await startRelay({ webhookMaxInFlight: 100 });
  for (let n = 0; n < 25; n++) {
    const id = await relay.tenantWith({ hangs: 10 });
    await relay.passes();
    expect((await relay.inFlight("tenant_id"))[id]).toBeGreaterThan(0);
  }
});

test("when slots are too few for all, tenants take turns, and each tenant's oldest goes first", async () => {
  const relay = await startRelay({ webhookMaxInFlight: 2 });
  for (const host of "abcdef") await relay.tenantWith({ [host]: 3 });
  const served = [];
  for (let round = 0; round < 3; round++) {
    await relay.passes();
    served.push(...Object.keys(await relay.inFlight("origin")));
    await relay.finishAll();
  }
  expect(served.sort()).toEqual([..."abcdef"]);
  const firsts = await relay.sql(
    "select distinct on (tenant_id) state from docsfra.deliveries order by tenant_id, created_at",
  );
  expect(firsts).toEqual(Array(6).fill({ state: "delivered" }));
});

test("a tenant's origins take turns when they outnumber its slots", async () => {
  const relay = await startRelay({ webhookMaxPerTenant: 2 });
  await relay.tenantWith({ a: 5, b: 5, c: 5, d: 5, e: 5, f: 5 });
  const served = [];
  for (let round = 0; round < 3; round++) {
    await relay.passes();
    served.push(...Object.keys(await relay.inFlight("origin")));
    await relay.finishAll();
    await relay.sql("update docsfra.origin_turns set moved_at = now() - interval '1 minute'");
  }
  expect(served.sort()).toEqual([..."abcdef"]);
});

test("relays that run at once do not pass the limit together", async () => {
  const relay = await startRelay({ webhookMaxPerOrigin: 3 });
  await relay.tenantWith({ a: 30 });
  for (let round = 0; round < 10; round++) {
    const passes = await Promise.all(Array.from({ length: 6 }, relay.pass));
    expect(passes.reduce((sum, { admitted }) => sum + admitted, 0)).toBe(3);
    await relay.finishAll();
  }
});

test("with two workers, a hanging receiver gets only its limit, and another tenant is served meanwhile", async () => {
  const app = await startApp({ webhookMaxPerOrigin: 3, webhookTimeoutMs: 120_000 });
  await Promise.all([app.docsfra.startWorker(), (await app.instance()).startWorker()]);
  const [stuck, healthy] = [await startReceiver(hang), await startReceiver()];
  await app.completeMany(20, { callbackUrl: stuck.url });
  await stuck.request(3);
  const other = await app.docsfra.createTenant({ name: "other" });
  await app.completeMany(20, { tenantId: other.id, callbackUrl: healthy.url });
  await healthy.request(20);
  expect(stuck.requests).toHaveLength(3);

  stuck.answer = () => 200;
  for (const { response } of stuck.requests) response.end();
  await app.drained();
  expect([stuck.requests.length, await app.prisma.attempt.count()]).toEqual([20, 40]);
});

test("a tenant with many origins fills its slots without waiting for a turn", async () => {
  const relay = await startRelay({ webhookMaxPerTenant: 40 });
  await relay.tenantWith(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`h${n}`, 1])));
  await relay.passes();
  expect(Object.keys(await relay.inFlight("origin"))).toHaveLength(40);
});
