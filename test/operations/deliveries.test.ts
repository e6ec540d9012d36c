import fc from "fast-check";
import { expect, test } from "vitest";
import { DELIVERY_STATES, JOB_STATUSES } from "../../src/index.js";
import { startApp, UNKNOWN_ID } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";

test("a replay keeps its webhook-id, and makes the failure before it good", async () => {
  const [app, receiver] = [await startApp({ webhookRetryDelaysS: "0.01" }), await startReceiver(() => 500)];
  const { docsfra } = app;
  await docsfra.startWorker();
  const id = await app.complete(receiver.url);
  const open = async () =>
    (await docsfra.listDeliveries({ unresolved: true })).items.map(({ state }) => state);
  await app.settled(id);
  await docsfra.replay(id);
  await app.settled(id);
  expect(await open()).toEqual(["exhausted"]);

  receiver.answer = () => 200;
  expect(await docsfra.replayAll({}, { dryRun: true })).toEqual({
    dryRun: true,
    replayed: 1,
    noDestination: 0,
  });
  expect((await docsfra.replayAll({ tenantId: "nobody" })).replayed).toBe(0);
  const runs = await Promise.all([1, 2, 3].map(() => docsfra.replayAll({ origin: receiver.url })));
  expect(runs.reduce((sum, { replayed }) => sum + replayed, 0)).toBe(1);
  await app.settled(id);
  expect(await open()).toEqual([]);
  expect((await docsfra.replayAll({ state: "delivered" })).replayed).toBe(0);

  const deliveries = await docsfra.getDeliveries(id);
  expect(deliveries.map(({ resolved }) => resolved)).toEqual([false, true, true]);
  const webhookIds = [
    ...receiver.requests.map(({ headers }) => headers["webhook-id"]),
    ...deliveries.map(({ webhookId }) => webhookId),
  ];
  expect([...new Set(webhookIds)]).toEqual([deliveries[2].id]);
});

test("sendNow makes the next attempt, and cancelDelivery ends a delivery even while it is sent", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(() => 500)];
  const { docsfra } = app;
  await docsfra.startWorker();
  const jobId = await app.complete(receiver.url);
  const { id } = await app.attempted(jobId);
  expect((await docsfra.explain(jobId)).actions).toEqual([
    { type: "sendNow", deliveryId: id },
    { type: "cancelDelivery", deliveryId: id },
  ]);
  await docsfra.sendNow(id);
  const { runAt, attempts } = await app.attempted(jobId, 2);
  expect(runAt - attempts[1].startedAt).toBeGreaterThanOrEqual(300_000);

  receiver.answer = hang;
  await docsfra.sendNow(id);
  const { response } = await receiver.request(3);
  await docsfra.sendNow(id);
  expect(await docsfra.cancelDelivery(id)).toMatchObject({ state: "cancelled", nextAttemptAt: null });
  response.writeHead(500).end();
  await expect.poll(() => app.logs.some(({ next }) => next === "superseded")).toBe(true);
  expect([(await docsfra.explain(jobId)).verdict, receiver.requests.length]).toEqual(["cancelled", 3]);
  for (const member of [docsfra.sendNow, docsfra.cancelDelivery]) {
    await expect(member(id)).rejects.toMatchObject({ code: "delivery_finished" });
    for (const other of [UNKNOWN_ID, jobId, "\0"])
      await expect(member(other)).rejects.toMatchObject({ code: "delivery_not_found" });
  }
});

const START = Date.UTC(2026, 0, 1);

/** Jobs and deliveries of every kind, many made in the same microsecond, and some finished hours later. */
async function startFilled(count) {
  const app = await startApp();
  const tenants = [app.tenant.id, (await app.docsfra.createTenant({ name: "other" })).id];
  await app.sql(
    `with made as materialized (
       select gen_random_uuid() as id, n, ($1::uuid[])[1 + n % 2] as tenant, $2::timestamptz + n / 3 * interval '1 minute' as at,
         ($3::docsfra.job_status[])[1 + n % 7 % 4] as status, ($4::docsfra.delivery_state[])[1 + n % 11 % 5] as state
       from generate_series(1, $5) n
     ),
     jobs as (
       insert into docsfra.jobs (id, tenant_id, external_item_ref, status, page_count, error_code, error_message, created_at, finished_at)
       select id, tenant, 'ref ' || n % 5, status, case status when 'completed' then 1 end, code, code, at,
         case when status in ('completed', 'failed') then at end
       from made, lateral (select case status when 'failed' then 'x' end as code) c
     ),
     events as (
       insert into docsfra.events (id, tenant_id, type, job_id, ending, created_at)
       select id, tenant, 'document.failed', id, '{}', at from made
     )
     insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, state, phase, run_at, attempt_count, made_good, created_at, finished_at)
     select gen_random_uuid(), id, id, tenant, 1, url, url, url, state, case state when 'pending' then 'waiting'::docsfra.delivery_phase end,
       case state when 'pending' then at end, 1, state not in ('pending', 'delivered') and n % 3 = 0, at,
       case when state <> 'pending' then at + n % 13 / 9 * interval '20 minutes' end
     from made, lateral (select case when state <> 'skipped' then 'https://h' || n % 3 || '.example' end as url) u`,
    [tenants, new Date(START), JOB_STATUSES, DELIVERY_STATES, count],
  );
  return { app, tenants };
}

async function allOf(list, filter) {
  const items = [];
  for (let page = { next: undefined }; page.next !== null; items.push(...page.items))
    page = await list({ ...filter, cursor: page.next });
  return items;
}

test("any filter, paged at any size, gives exactly the rows that match, newest first", async () => {
  const { app, tenants } = await startFilled(150);
  const { listJobs, listDeliveries } = app.docsfra;
  const [jobs, deliveries] = [
    await allOf(listJobs, { limit: 1000 }),
    await allOf(listDeliveries, { limit: 1000 }),
  ];
  for (const all of [jobs, deliveries]) {
    const order = all.map(({ createdAt, id }) => `${createdAt} ${id}`);
    expect([all.length, order]).toEqual([150, order.toSorted().reverse()]);
  }
  const time = fc.nat(80).map((minutes) => new Date(START + 60_000 * minutes));
  const filters = (fields) =>
    fc.record(
      {
        tenantId: fc.constantFrom(...tenants),
        since: time,
        until: time,
        limit: fc.integer({ min: 7, max: 60 }),
        ...fields,
      },
      { requiredKeys: [] },
    );
  const within = (at, { since = 0, until = Number.POSITIVE_INFINITY }) =>
    new Date(at) >= since && new Date(at) < until;
  const equal = (...pairs) => pairs.every(([wanted, value]) => wanted === undefined || wanted === value);

  const ofJobs = fc.asyncProperty(
    filters({ status: fc.constantFrom(...JOB_STATUSES), ref: fc.constant("ref 2") }),
    async (f) => {
      const matches = (job) =>
        within(job.createdAt, f) &&
        equal([f.tenantId, job.tenantId], [f.status, job.status], [f.ref, job.externalItemRef]);
      expect(await allOf(listJobs, f)).toEqual(jobs.filter(matches));
    },
  );
  const fields = {
    state: fc.constantFrom(...DELIVERY_STATES),
    origin: fc.constant("https://h1.example"),
    unresolved: fc.boolean(),
  };
  const ofDeliveries = fc.asyncProperty(filters(fields), async (f) => {
    const matches = (one) =>
      within(one.finishedAt ?? one.createdAt, f) &&
      equal([f.tenantId, one.tenantId], [f.state, one.state], [f.origin, one.origin]) &&
      !(f.unresolved && (one.resolved || one.state === "delivered"));
    expect(await allOf(listDeliveries, f)).toEqual(deliveries.filter(matches));
  });
  for (const property of [ofJobs, ofDeliveries]) await fc.assert(property, { seed: 1, numRuns: 60 });

  const endpoints = await allOf(app.docsfra.listEndpoints, { limit: 4 });
  expect([endpoints.length, endpoints.reduce((sum, { backlog }) => sum + backlog, 0)]).toEqual([
    6,
    deliveries.filter(({ state }) => state === "pending").length,
  ]);
});

test("what has arrived is replayed when it is asked for, but never as unresolved", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));
  const replayed = async (filter) =>
    (await app.docsfra.replayAll({ state: "delivered", ...filter })).replayed;
  expect([await replayed({ unresolved: true }), await replayed({})]).toEqual([0, 1]);
});

test("an origin with no scheme finds both schemes", async () => {
  const app = await startApp();
  const [plain, secure] = [
    await app.complete("http://127.0.0.1:81/"),
    await app.complete("https://127.0.0.1:81/"),
  ];
  await app.complete("http://127.0.0.1:82/");
  const found = async (origin) =>
    (await allOf(app.docsfra.listDeliveries, { origin, limit: 1 })).map(({ jobId }) => jobId);
  expect([await found(" 127.0.0.1:81/x"), await found("http://127.0.0.1:81")]).toEqual([
    [secure, plain],
    [plain],
  ]);
});

test("a bad filter is refused by name", async () => {
  const { docsfra } = await startApp();
  const bad = {
    cursor: "nonsense",
    limit: 1001,
    since: "yesterday",
    until: new Date(Number.NaN),
    state: "failed",
    origin: "a b",
    tenant: "x",
  };
  for (const [name, value] of Object.entries(bad)) {
    await expect(docsfra.listDeliveries({ [name]: value })).rejects.toMatchObject({
      code: "invalid_field",
      message: expect.stringContaining(name),
    });
  }
});
