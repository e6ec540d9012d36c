// The policy at work, with real workers and receivers. These assert counts and order, never times.
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { lease } from "../../src/deliveries/lease.js";
import { elect } from "../../src/dispatch/elect.js";
import { look } from "../../src/dispatch/find.js";
import { newId } from "../../src/values/ids.js";
import { startApp, until } from "../support/app.js";
import { hang, startReceiver } from "../support/receiver.js";
import { bareOutbox } from "./support.js";

const PATIENT = { webhookTimeoutMs: 300_000 };

function letGo(receiver) {
  receiver.answer = () => 200;
  for (const { response } of receiver.requests) response.end();
}

test("over three workers a hanging receiver gets only its limit", async () => {
  const app = await startApp({ webhookMaxPerOrigin: 3, ...PATIENT });
  for (let n = 0; n < 3; n++) await (await app.instance()).startWorker();
  const [stuck, healthy] = [await startReceiver(hang), await startReceiver()];
  await app.completeMany(20, { callbackUrl: stuck.url });
  await stuck.request(3);
  const other = await app.docsfra.createTenant({ name: "other" });
  await app.completeMany(150, { tenantId: other.id, callbackUrl: healthy.url });
  await healthy.request(150);
  expect(stuck.requests).toHaveLength(3);

  letGo(stuck);
  await app.drained();
  expect([stuck.requests.length, await app.prisma.attempt.count()]).toEqual([20, 170]);
});

test("a receiver that takes 20 a second gets all its webhooks, with few refused, oldest first", async () => {
  const app = await startApp({ webhookRetryDelaysS: "0.2,0.2,0.2,20" });
  let [windowEndsAt, count, refused] = [0, 0, 0];
  const receiver = await startReceiver((_request, response) => {
    if (Date.now() >= windowEndsAt) [windowEndsAt, count] = [Date.now() + 1000, 0];
    if (++count <= 20) return 200;
    refused++;
    response.writeHead(429, { "retry-after": "1" }).end();
  });
  const ids = await app.completeMany(150, { callbackUrl: receiver.url });
  await app.docsfra.startWorker();

  const { summary, waitS } = await until("a pace", async () => {
    const explanation = await app.docsfra.explain(ids.at(-1));
    return explanation.verdict === "paced" && explanation;
  });
  expect([summary, waitS > 0]).toEqual([
    expect.stringMatching(/behind \d+ others, for (about|at least) \d+ s/),
    true,
  ]);
  expect((await app.docsfra.listEndpoints()).items).toMatchObject([{ health: "paced" }]);
  expect((await app.docsfra.status()).stalled).toBe(false);

  await app.drained();
  expect(await app.prisma.delivery.count({ where: { state: "delivered" } })).toBe(150);
  // Without a pace, most of the 150 would be refused four times.
  expect(refused).toBeLessThan(100);
});

const refusal = (status, seconds) => (_request, response) =>
  void response.writeHead(status, { "retry-after": String(seconds) }).end();

test("from the third refusal, Retry-After holds the lane for up to a minute, through an election, until one is sent by hand", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(refusal(503, 200))];
  const first = await app.instance();
  await first.startWorker();
  for (let n = 0; n < 3; n++) await app.attempted(await app.complete(receiver.url));
  await until("the hold", async () => {
    const [{ heldUntil }] = (await app.docsfra.listEndpoints()).items;
    return Date.parse(heldUntil) > Date.now() + 10_000;
  });
  await first.close();

  receiver.answer = () => 200;
  const held = await app.completeMany(3, { callbackUrl: receiver.url });
  await app.docsfra.startWorker();
  await app.settled(await app.complete((await startReceiver()).url));
  expect(receiver.requests).toHaveLength(3);
  expect(await app.docsfra.explain(held[1])).toMatchObject({
    verdict: "paced",
    waitS: expect.closeTo(45, -1.6),
  });

  await app.docsfra.sendNow((await app.delivery(held[1])).id);
  for (const id of held) expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
  expect(receiver.requests[3].payload.id).toBe(held[1]);
});

test("one job's Retry-After holds up no other", async () => {
  const [app, receiver] = [await startApp(), await startReceiver(refusal(429, 300))];
  await app.docsfra.startWorker();
  const refused = await app.complete(receiver.url);
  await app.attempted(refused);
  receiver.answer = () => 200;
  for (const id of await app.completeMany(3, { callbackUrl: receiver.url })) await app.settled(id);
  expect((await app.delivery(refused)).attemptCount).toBe(1);
});

test("healthy webhooks get past a path that always refuses, long before its first retries", async () => {
  const app = await startApp({ webhookRetryDelaysS: "600" });
  const receiver = await startReceiver(({ path }) => (path.startsWith("/refuses") ? 429 : 200));
  for (let n = 0; n < 40; n++) await app.complete(`${receiver.url}refuses?job=${n}`);
  await app.docsfra.startWorker();
  await receiver.request(9);
  for (const id of await app.completeMany(10, { callbackUrl: receiver.url }))
    expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
});

test("after a backoff the probe is the newest webhook that has had no attempt", async () => {
  const app = await startApp();
  const outbox = await bareOutbox(app);
  const [, fresh, retried] = await app.completeMany(3, { callbackUrl: "https://h.example/" });
  await app.sql("update docsfra.deliveries set attempt_count = 1 where subject_id = $1", [retried]);
  const takes = [{ tenant: app.tenant.id, lane: "https://h.example", cursor: 0, count: 1, probe: true }];
  const [{ deliveries, nextRunAt }] = await lease(outbox.query, { id: newId(), takes, ms: 1000, term: null });
  expect(deliveries.map(({ id }) => id)).toEqual([(await app.delivery(fresh)).id]);
  expect(nextRunAt).toBeLessThan(
    (await app.prisma.delivery.findFirst({ orderBy: { runAt: "asc" } })).runAt.getTime(),
  );
});

test("a pause and a resume that leave no trace, as after a failover, still take effect", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const other = await app.docsfra.createTenant({ name: "other", maxPerSecond: 1000, paused: true });
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: 1000 });
  const resumed = await app.complete(receiver.url, { tenantId: other.id });
  await app.docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));

  await app.sql(
    "update docsfra.throttles set paused_by = case when paused_by is null then 'operator'::docsfra.paused_by end",
  );
  await app.settled(resumed);
  const paused = await app.complete(receiver.url);
  await app.settled(await app.complete(receiver.url, { tenantId: other.id }));
  expect(await app.delivery(paused)).toMatchObject({ phase: "waiting", attemptCount: 0 });
});

test("explain counts a tenant's other origins against its limit, and the line that a retry will join", async () => {
  const [app, failing] = [await startApp(), await startReceiver(() => 500)];
  await app.docsfra.startWorker();
  const retrying = await app.complete(failing.url);
  await app.attempted(retrying);
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: 0.1 });
  const last = (await app.completeMany(30, { callbackUrl: failing.url })).at(-1);
  await app.completeMany(60, { callbackUrl: (await startReceiver()).url });
  await app.completeMany(10, { callbackUrl: (await startReceiver()).url });

  // 29 before it in its own lane, as many turns for the long one, and all of the short one, at 10 s each.
  const waitS = expect.closeTo(690, -2.3);
  expect(await app.docsfra.explain(last)).toMatchObject({ verdict: "paced", waitS });
  expect(await app.docsfra.explain(retrying)).toMatchObject({
    verdict: "retrying",
    summary: expect.stringContaining("waits for a rate limit"),
    waitS,
  });
});

test("explain counts those before a delivery even if they were made in the same millisecond", async () => {
  const app = await startApp();
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: 1 });
  await app.sql(
    "insert into docsfra.heartbeats (id, role, version, seen_at, worked_at) values ($1, 'webhooks', 3, now() + interval '1 hour', now())",
    [newId()],
  );
  const ids = await app.completeMany(5, { callbackUrl: "https://h.example/" });
  await app.sql(
    "update docsfra.deliveries set run_at = '2020-01-01'::timestamptz + array_position($1::uuid[], subject_id) * interval '1 microsecond'",
    [ids],
  );
  expect((await app.docsfra.explain(ids[4])).waitS).toBe(5);
});

test("a new tenant gets all its webhooks while so many others hang that they could fill every slot", async () => {
  const app = await startApp({ webhookMaxInFlight: 60, ...PATIENT });
  const [stuck, healthy] = [await startReceiver(hang), await startReceiver()];
  for (let n = 0; n < 30; n++) {
    const { id } = await app.docsfra.createTenant({ name: `hangs ${n}` });
    await app.completeMany(5, { tenantId: id, callbackUrl: stuck.url });
  }
  await app.docsfra.startWorker();
  await stuck.request(39);
  await app.completeMany(100, { callbackUrl: healthy.url });
  await healthy.request(100);
  // The budget of 12 goes to the first three, and each of the others gets one request.
  expect(stuck.requests).toHaveLength(12 + 27);
  letGo(stuck);
});

test("a tenant's dead origins take half of its slots, and its live one goes on", async () => {
  const app = await startApp({ webhookMaxPerTenant: 10, ...PATIENT });
  const [stuck, live] = [await startReceiver(hang), await startReceiver()];
  await app.docsfra.startWorker();
  await app.settled(await app.complete(live.url));
  for (let n = 0; n < 20; n++)
    await app.completeMany(2, { callbackUrl: `http://dead${n}.localhost:${stuck.port}/` });
  await stuck.request(5);
  await app.completeMany(20, { callbackUrl: live.url });
  await live.request(21);
  expect(stuck.requests).toHaveLength(5);
  letGo(stuck);
});

test("a healthy receiver's window grows to the limits as they are set", async () => {
  const app = await startApp({ webhookMaxPerOrigin: 200, webhookMaxPerTenant: 200, ...PATIENT });
  const receiver = await startReceiver(() => (receiver.requests.length <= 200 ? 200 : undefined));
  await app.completeMany(450, { callbackUrl: receiver.url });
  await app.docsfra.startWorker();
  await receiver.request(400);
  await app.settled(await app.complete(undefined));
  expect(await app.prisma.delivery.count({ where: { phase: "waiting" } })).toBe(50);
  letGo(receiver);
});

test("a paused tenant's webhooks wait at no attempt, which is no stall, and go when it is resumed", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  const { docsfra, tenant } = app;
  await docsfra.startWorker();
  await app.settled(await app.complete(receiver.url));
  await docsfra.updateTenant(tenant.id, { paused: true });
  const ids = await app.completeMany(3, { callbackUrl: receiver.url });
  await app.sql("update docsfra.deliveries set run_at = run_at - interval '1 hour' where phase = 'waiting'");
  await app.sql("update docsfra.heartbeats set worked_at = now() - interval '1 hour'");
  expect(await docsfra.status()).toMatchObject({ stalled: false, paused: 3, waiting: 0, oldestDueS: 0 });
  const other = await docsfra.createTenant({ name: "other" });
  await app.settled(await app.complete(receiver.url, { tenantId: other.id }));

  expect(receiver.requests).toHaveLength(2);
  expect(await docsfra.explain(ids[0])).toMatchObject({
    verdict: "paused",
    actions: [{ type: "resume" }, {}],
  });
  expect((await docsfra.listEndpoints({ tenantId: tenant.id })).items).toMatchObject([
    { paused: true, backlog: 3 },
  ]);
  await docsfra.updateTenant(tenant.id, { paused: false });
  for (const id of ids) expect(await app.settled(id)).toMatchObject({ state: "delivered", attemptCount: 1 });
});

test("a tenant's maxPerSecond spaces its webhooks over all workers, and explain says for how long", async () => {
  const [app, receiver] = [await startApp(), await startReceiver()];
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: 0.1 });
  for (let n = 0; n < 2; n++) await (await app.instance()).startWorker();
  const started = Date.now();
  const ids = await app.completeMany(30, { callbackUrl: receiver.url });
  await app.settled(ids[0]);
  expect(await app.docsfra.explain(ids.at(-1))).toMatchObject({
    verdict: "paced",
    waitS: expect.closeTo(270, -2),
  });
  expect(receiver.requests.length).toBeLessThanOrEqual(1 + (Date.now() - started) / 10_000);
  await app.docsfra.updateTenant(app.tenant.id, { maxPerSecond: null });
  await app.drained();
});

test("of workers that stand at once one is elected, and a term that is over leases nothing", async () => {
  const app = await startApp();
  const outbox = await bareOutbox(app);
  await app.complete("https://h.example/");
  const old = await elect(outbox.query, newId());
  // Holding the row makes all of them read the old term before any can write.
  const standing = await app.transact(async (tx) => {
    await tx.$queryRaw`select 1 from docsfra.scheduler for update`;
    const elections = [1, 2, 3].map(() => elect(outbox.query, newId()));
    await expect
      .poll(() =>
        app.sql(
          "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
        ),
      )
      .toHaveLength(3);
    return elections;
  });
  const terms = (await Promise.all(standing)).filter(Boolean);
  expect(terms).toHaveLength(1);
  expect(await outbox.leaseAll({ term: old })).toMatchObject({ sitting: false, ids: [] });
  expect((await outbox.leaseAll({ term: terms[0] })).ids).toHaveLength(1);
});

const MANY_TRANSACTIONS =
  "do $$ begin for n in 1..10001 loop perform pg_current_xact_id(); rollback; end loop; end $$";

test("under an old snapshot, finding and leasing a delivery reads none of those sent since, and status names it", async () => {
  const app = await startApp();
  const outbox = await bareOutbox(app);
  const dump = new pg.Client({ connectionString: app.url, application_name: "pg_dump" });
  await dump.connect();
  onTestFinished(() => dump.end());
  await dump.query("begin isolation level repeatable read; select from docsfra.tenants");
  const job = await app.complete("https://h.example/");
  await app.sql(`
    insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, state, phase, run_at, queued_xact)
    select gen_random_uuid(), event_id, subject_id, tenant_id, n, url, origin, lane, state, phase, run_at - interval '1 s', queued_xact
    from docsfra.deliveries, generate_series(2, 20000) n;
    update docsfra.deliveries set state = 'cancelled', phase = null, run_at = null, finished_at = now()`);
  const { snapshot } = await look(outbox.query, newId(), undefined, false);
  await app.docsfra.replay(job);

  let blocks = 0;
  async function counting({ text, values }) {
    const client = await outbox.pool.connect();
    const explain = () =>
      client
        .query("begin")
        .then(() => client.query(`explain (analyze, buffers, format json) ${text}`, values))
        .finally(() => client.query("rollback"));
    // The first run also reads the catalogs, to compile the functions that it calls.
    const { rows } = await explain()
      .then(explain)
      .finally(() => client.release());
    blocks += rows[0]["QUERY PLAN"][0].Plan["Shared Hit Blocks"];
    return outbox.query({ text, values });
  }
  const [{ tenant, lane, oldestAt }] = (await look(counting, newId(), snapshot, false)).found;
  const takes = [{ tenant, lane, cursor: oldestAt, count: 8, probe: false }];
  expect((await lease(counting, { id: newId(), takes, ms: 1000, term: null }))[0].deliveries).toHaveLength(1);
  expect(blocks).toBeLessThan(150);

  await app.sql(MANY_TRANSACTIONS);
  expect(await app.docsfra.status()).toMatchObject({
    stalled: false,
    notices: [expect.stringMatching(/old snapshot.*pg_dump/)],
  });
});

test("status names the transaction that holds vacuum back, and no statement that only runs beside it", async () => {
  const [app, neighbour] = await Promise.all([startApp(), startApp()]);
  async function leftOpen(url, name) {
    const client = new pg.Client({ connectionString: url, application_name: name });
    await client.connect();
    onTestFinished(() => client.end());
    await client.query("begin isolation level repeatable read; select pg_current_xact_id()");
  }
  // Every later snapshot on the server, in any database, now reaches back to this one.
  await leftOpen(neighbour.url, "first");
  await leftOpen(neighbour.url, "second");
  await app.sql(MANY_TRANSACTIONS);

  expect((await neighbour.docsfra.status()).notices).toEqual([expect.stringMatching(/old snapshot.*first/)]);
  expect((await app.docsfra.status()).notices).toEqual([]);
});
