import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { reservePort } from "../../scripts/harness/ports.js";
import { payloadSchema } from "../../src/jobs/payload.js";
import { COMPLETION, startApp } from "../support/app.js";
import { hang, signatureOf, startReceiver } from "../support/receiver.js";

test("upsertTenant rolls back with its transaction, keeps what it is not given, and gives no key until asked", async () => {
  const { docsfra, transact } = await startApp();
  const upsert = (fields) =>
    transact((tx) => docsfra.upsertTenant(tx, { id: "org", name: "Org", ...fields }));
  const undone = transact((tx) =>
    docsfra.upsertTenant(tx, { id: "org", name: "Org" }).then(() => Promise.reject(new Error("undo"))),
  );
  await expect(undone).rejects.toThrow("undo");
  expect(await docsfra.getTenant("org")).toBeNull();

  const fields = {
    defaultCallbackUrl: "https://u:hunter2@h.example/",
    headers: { "X-Key": "hunter3" },
    maxPerSecond: 2.5,
    paused: true,
  };
  expect(await upsert(fields)).toEqual({ id: "org", created: true });
  const [first, secret] = [await docsfra.getTenant("org"), await docsfra.getWebhookSecret("org")];
  expect(first).toMatchObject({
    defaultCallbackUrl: "https://u:***@h.example/",
    maxPerSecond: 2.5,
    paused: true,
    hasApiKey: false,
  });
  expect(JSON.stringify([first, await docsfra.listTenants()])).not.toMatch(/hunter|whsec/);
  expect(await upsert({ name: "Renamed" })).toEqual({ id: "org", created: false });
  expect([await docsfra.getTenant("org"), await docsfra.getWebhookSecret("org")]).toEqual([
    { ...first, name: "Renamed", version: expect.any(String) },
    secret,
  ]);

  await transact(async (tx) => {
    for (const bad of [
      { defaultCallbackUrl: "h.example" },
      { headers: { "X-Signature": "x" } },
      { maxPerSecond: 0 },
      { nmae: "x" },
    ]) {
      await expect(docsfra.upsertTenant(tx, { id: "org", name: "Refused", ...bad })).rejects.toMatchObject({
        code: "invalid_field",
      });
    }
  });
  expect((await docsfra.listTenants({ search: "RENAM" })).items.map(({ id }) => id)).toEqual(["org"]);
  expect((await docsfra.listTenants({ search: "%" })).items).toEqual([]);
  await expect(docsfra.createTenant({ id: "org", name: "Again" })).rejects.toMatchObject({
    code: "id_taken",
  });
  for (const member of [
    "updateTenant",
    "getWebhookSecret",
    "rotateSecret",
    "rotateApiKey",
    "sendTest",
    "deleteTenant",
  ]) {
    await expect(docsfra[member]("nobody", {}), member).rejects.toMatchObject({ code: "tenant_not_found" });
  }
});

test("a tenant can lift its own pause, but not an operator's", async () => {
  const { docsfra, tenant } = await startApp();
  const set = async (paused, asTenant) =>
    (await docsfra.updateTenant(tenant.id, { paused }, { asTenant })).pausedBy;
  expect([
    await set(true, true),
    await set(false, true),
    await set(true, false),
    await set(true, true),
  ]).toEqual(["tenant", null, "operator", "operator"]);
  await expect(set(false, true)).rejects.toMatchObject({ code: "paused_by_operator" });
  expect([await set(false, false), await set(false, true)]).toEqual(["tenant", null]);
});

describe("a pending webhook that goes to the default", () => {
  test("follows it on the same schedule with the same bytes, and one with its own URL does not", async () => {
    const [app, wrong, right] = [await startApp(), await startReceiver(() => 404), await startReceiver()];
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: wrong.url });
    await app.docsfra.startWorker();
    const [following, own] = [await app.complete(undefined), await app.complete(wrong.url)];
    const [{ runAt }] = [await app.attempted(following), await app.attempted(own)];

    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: `${right.url}?key=1` });
    expect(await app.docsfra.getDeliveries(following)).toMatchObject([
      { url: `${right.url}?key=1`, nextAttemptAt: runAt.toISOString() },
    ]);
    await app.makeRetriesDue();
    expect(await app.settled(following)).toMatchObject({ state: "delivered", attemptCount: 2 });
    expect(right.requests.map(({ body }) => body)).toEqual([
      wrong.requests.find(({ payload }) => payload.id === following).body,
    ]);
    expect((await app.attempted(own, 2)).statusCode).toBe(404);
  });

  test("is cancelled when the default is removed, however many there are, and can be replayed later", async () => {
    const [app, receiver] = [await startApp(), await startReceiver()];
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: "https://removed.example/" });
    const id = await app.complete(undefined);
    await app.sql(`insert into docsfra.deliveries (id, event_id, subject_id, tenant_id, number, url, origin, lane, follows_default, state, phase, run_at)
      select gen_random_uuid(), event_id, subject_id, tenant_id, n, url, origin, lane, true, state, phase, run_at from docsfra.deliveries, generate_series(2, 4100) n`);
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: "" });
    expect(await app.sql("select distinct state from docsfra.deliveries")).toEqual([{ state: "cancelled" }]);

    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: receiver.url });
    await app.docsfra.replay(id);
    await app.docsfra.startWorker();
    expect((await receiver.request()).payload.id).toBe(id);
  });

  test.each([
    ["changes", "delivered"],
    ["is removed", "cancelled"],
  ])("never reaches the old address if it %s while the job's transaction is open", async (change, state) => {
    const [app, old, now] = [await startApp(), await startReceiver(), await startReceiver()];
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: old.url });
    await app.docsfra.startWorker();
    const id = await app.newJob();
    await app.transact(async (tx) => {
      await app.docsfra.completeJob(tx, id, COMPLETION);
      await app.docsfra.updateTenant(app.tenant.id, {
        defaultCallbackUrl: change === "changes" ? now.url : null,
      });
    });
    expect([(await app.settled(id)).state, old.requests]).toEqual([state, []]);
  });

  test("has the attempt that was under way recorded, and its retry goes to the new address", async () => {
    const [app, old, now] = [
      await startApp({ webhookRetryDelaysS: "0.05" }),
      await startReceiver(hang),
      await startReceiver(),
    ];
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: old.url });
    await app.docsfra.startWorker();
    const id = await app.complete(undefined);
    const { response } = await old.request();
    await app.docsfra.updateTenant(app.tenant.id, { defaultCallbackUrl: now.url });
    response.writeHead(500).end();
    expect((await app.settled(id)).attempts.map(({ statusCode }) => statusCode)).toEqual([500, 200]);
    expect((await app.docsfra.listEndpoints()).items).toMatchObject([{ url: now.url, health: "healthy" }]);
  });
});

test("a tenant's headers go only to its default's origin, and their values show in no log, listing or excerpt", async () => {
  const app = await startApp();
  const echo = ({ headers }, response) =>
    void response.writeHead(401).end(JSON.stringify([headers.authorization, headers["x-team"]]));
  const [gateway, elsewhere] = [await startReceiver(echo), await startReceiver(echo)];
  const { docsfra, tenant } = app;
  await docsfra.updateTenant(tenant.id, {
    defaultCallbackUrl: gateway.url,
    headers: { Authorization: "Bearer opensesame", "X-Team": "old" },
  });
  await docsfra.updateTenant(tenant.id, { headers: { authorization: true, "X-Team": " hunter2 " } });
  await docsfra.startWorker();
  const ids = [
    await app.complete(undefined),
    await app.complete(`${gateway.url}other`),
    await app.complete(elsewhere.url),
  ];
  for (const id of ids) await app.attempted(id);
  const tested = await docsfra.sendTest(tenant.id);
  await docsfra.sendTest(tenant.id, { url: elsewhere.url });

  const seen = ({ requests }) => requests.map(({ headers }) => [headers.authorization, headers["x-team"]]);
  expect(seen(gateway)).toEqual(Array(3).fill(["Bearer opensesame", "hunter2"]));
  expect(seen(elsewhere)).toEqual(Array(2).fill([undefined, undefined]));
  const shown = [
    app.logs,
    tested,
    await docsfra.getTenant(tenant.id),
    await docsfra.explain(ids[0]),
    await docsfra.listEndpoints(),
  ];
  expect(JSON.stringify(shown)).not.toMatch(/opensesame|hunter2/);
  await expect(docsfra.updateTenant(tenant.id, { headers: { "X-New": true } })).rejects.toThrow("has none");
  expect((await docsfra.updateTenant(tenant.id, { headers: null })).headerNames).toEqual([]);
});

test("sendTest makes one signed request with the payload's keys, through the guard, and stores nothing", async () => {
  const [app, receiver] = [
    await startApp(),
    await startReceiver((_request, response) => void response.writeHead(500).end("no")),
  ];
  const { docsfra, tenant } = app;
  await expect(docsfra.sendTest(tenant.id)).rejects.toMatchObject({ code: "no_destination" });
  expect(await docsfra.sendTest(tenant.id, { url: receiver.url })).toMatchObject({
    number: 1,
    statusCode: 500,
    error: "http_status",
    responseExcerpt: "no",
  });
  const [{ payload, body, headers }] = receiver.requests;
  expect(Object.keys(payload)).toEqual(Object.keys(payloadSchema.shape));
  expect(new Webhook(tenant.webhookSecret).verify(body, headers)).toMatchObject({
    event: "webhook.test",
    status: "queued",
  });
  expect(headers["x-signature"]).toBe(signatureOf(body, tenant.webhookSecret));
  expect((await docsfra.sendTest(tenant.id, { url: `http://127.0.0.1:${await reservePort()}/` })).error).toBe(
    "connection_refused",
  );

  await docsfra.updateTenant(tenant.id, { defaultCallbackUrl: receiver.url });
  const guarded = await app.instance({ webhookAllowNetworks: "" });
  await expect(guarded.sendTest(tenant.id, { url: receiver.url })).rejects.toThrow("public address");
  expect((await guarded.sendTest(tenant.id)).error).toBe("blocked_destination");
  expect([receiver.requests.length, await app.prisma.job.count(), await app.prisma.delivery.count()]).toEqual(
    [1, 0, 0],
  );
});

test("a tenant's rate limit holds over replicas, spares other tenants and actions, and passes with the minute", async () => {
  const app = await startApp();
  const [replica, other] = [await app.instance(), await app.docsfra.createTenant({ name: "other" })];
  const asked = Array.from({ length: 14 }, (_, n) =>
    (n % 2 ? replica : app.docsfra).checkRateLimit(app.tenant.id, "test"),
  );
  const refused = (await Promise.allSettled(asked)).flatMap(({ reason }) => reason ?? []);
  expect(refused).toMatchObject(Array(4).fill({ code: "rate_limited", retryAfterS: expect.any(Number) }));
  await replica.checkRateLimit(other.id, "test");
  await replica.checkRateLimit(app.tenant.id, "replay");
  await app.sql("update docsfra.rate_limits set started_at = started_at - interval '1 minute'");
  await replica.checkRateLimit(app.tenant.id, "test");
});

test("a misspelt asTenant is refused, and does not lift an operator's pause", async () => {
  const { docsfra, tenant } = await startApp();
  await docsfra.updateTenant(tenant.id, { paused: true });
  await expect(docsfra.updateTenant(tenant.id, { paused: false }, { astenant: true })).rejects.toMatchObject({
    code: "invalid_field",
  });
  expect(await docsfra.getTenant(tenant.id)).toMatchObject({ pausedBy: "operator" });
});

test("an upsert that changes nothing holds up no other", async () => {
  const app = await startApp();
  const tenant = {
    id: "acct",
    name: "Acme",
    defaultCallbackUrl: "https://h.example/?token=1",
    maxPerSecond: 5,
  };
  await app.docsfra.createTenant(tenant);
  await app.transact(async (tx) => {
    await app.docsfra.upsertTenant(tx, tenant);
    expect(await app.sql("select from docsfra.tenants for no key update skip locked")).toHaveLength(2);
  });
});
